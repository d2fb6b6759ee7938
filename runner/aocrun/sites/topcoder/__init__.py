"""TopCoder."""
