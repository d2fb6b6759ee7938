"""A puzzle runner. Its only public Python name is `aocrun.topcoder.read_arguments`."""

__version__ = "1.2.0"
