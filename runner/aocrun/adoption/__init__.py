"""Repos that have a layout of their own. A native workspace never imports this."""
