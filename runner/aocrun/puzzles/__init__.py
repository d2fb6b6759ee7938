"""What there is: the solutions, how far the user is with each, and their account on its site."""
