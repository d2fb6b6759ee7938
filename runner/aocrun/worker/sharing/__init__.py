"""Runs several jobs of one function in one process. `engine/sharing.py` has the rules."""
