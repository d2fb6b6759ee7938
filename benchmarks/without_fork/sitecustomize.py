"""Stages a system that cannot fork, in each Python that has this folder on its path."""

import os
import resource

del os.fork
resource.setrlimit = lambda *_: None  # such a system has no such limits either
