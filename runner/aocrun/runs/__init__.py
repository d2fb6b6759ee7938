"""Runs solutions for the commands: which cases, in what order, and what the answers rest on."""
