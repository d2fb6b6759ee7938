"""Looks into a running solution without changing it: samples, values and the profile."""
