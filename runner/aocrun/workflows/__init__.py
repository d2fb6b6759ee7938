"""What each command does, without its arguments or its display."""
