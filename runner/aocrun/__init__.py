"""A puzzle runner. Its only public Python name is `aocrun.topcoder.read_arguments`."""

import sys

__version__ = "2.0.0"

if getattr(sys.flags, "lazy_imports", 0) > 0:
    from aocrun.common.eager_imports import keep_own_imports_eager

    keep_own_imports_eager()
