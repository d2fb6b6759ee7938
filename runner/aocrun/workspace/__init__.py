"""The user's files: solutions, examples, inputs, settings and records."""
