"""Exempts the runner's own imports from PYTHON_LAZY_IMPORTS=all, which is meant for solutions."""

import sys

# The sites' clients must be whole when the guard disarms them.
EAGER_PACKAGES = ("aocrun", "aocd", "ecd")


def keep_own_imports_eager() -> None:
    """Have each of our imports run where it stands.

    Some declare the secrets, and the worker's must be done before a helper can hide a module.
    """
    if sys.version_info >= (3, 15):
        sys.set_lazy_imports_filter(may_be_lazy)


def may_be_lazy(importer: object, *_: object) -> bool:
    """Tell whether the module of this name may have an import put off."""
    return str(importer).partition(".")[0] not in EAGER_PACKAGES
