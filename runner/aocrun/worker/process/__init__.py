"""Looks after the process that a job runs in: its memory, its children, its files and its end."""
