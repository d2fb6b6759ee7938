"""Hands a job to the user, in pdb or at a Python prompt."""
