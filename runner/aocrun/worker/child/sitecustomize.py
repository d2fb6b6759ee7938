"""Runs at the start of each Python that a solution starts, since PYTHONPATH names this folder.

Only so does the child get its parent's modules, input and guard whoever starts it: multiprocessing,
joblib or subprocess. It may be any Python, however old.
"""

import os
import sys

here = os.path.dirname(os.path.abspath(__file__))
sys.path[:] = [folder for folder in sys.path if folder != here]

# The environment may have a sitecustomize of its own, which this one hides.
this = sys.modules.pop(__name__)
try:
    __import__(__name__)
except ImportError:
    pass
finally:
    sys.modules.setdefault(__name__, this)

if sys.version_info[:2] >= (3, 9) and "aocrun" not in sys.modules:
    from importlib.machinery import PathFinder

    # As in boot.py: our package, and nothing else from our environment.
    spec = PathFinder.find_spec("aocrun", [os.path.normpath(os.path.join(here, "..", "..", ".."))])
    assert spec and spec.loader
    package = type(sys)("aocrun")
    package.__path__ = list(spec.submodule_search_locations or ())
    package.__spec__ = spec
    sys.modules["aocrun"] = package
    spec.loader.exec_module(package)

    from aocrun.worker.solution.joining import join_parent

    join_parent()
