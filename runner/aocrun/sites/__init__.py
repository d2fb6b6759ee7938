"""The puzzle sites."""
