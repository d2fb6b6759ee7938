"""Runs an adopted file. A native solution imports none of this."""
