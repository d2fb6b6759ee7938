"""The user's files: solutions, examples, inputs, settings and records."""

import aocrun.sites  # noqa: F401 (it declares the sites' tokens, before anything can leak one)
