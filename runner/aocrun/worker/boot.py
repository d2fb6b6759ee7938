"""The worker's script: `python boot.py` serves jobs, `python boot.py FOLDER` debugs one."""

import os
import sys

# The user's Python may not have this package, and must not see the rest of our environment.
here = os.path.dirname(os.path.abspath(__file__))
sys.path[:] = [folder for folder in sys.path if os.path.realpath(folder) != os.path.realpath(here)]
package = sys.modules["aocrun"] = type(sys)("aocrun")
package.__path__ = [os.path.dirname(here)]

if getattr(sys.flags, "lazy_imports", 0) > 0:
    from aocrun.common.eager_imports import keep_own_imports_eager

    keep_own_imports_eager()

if len(sys.argv) > 1:
    from aocrun.worker.debugging.foreground import serve_one

    serve_one(sys.argv[1])
else:
    from aocrun.worker.server import serve

    serve()
