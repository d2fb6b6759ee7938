"""Tells whether somebody is there to ask."""

import sys


def has_keyboard() -> bool:
    """Return whether standard input is a terminal that a person types on."""
    if not sys.stdin.isatty():
        return False
    if sys.platform == "win32":  # NUL passes for a terminal too, but it has no console mode
        import ctypes
        import msvcrt

        handle = ctypes.c_void_p(msvcrt.get_osfhandle(sys.stdin.fileno()))
        mode = ctypes.c_uint32()
        return bool(ctypes.WinDLL("kernel32").GetConsoleMode(handle, ctypes.byref(mode)))
    return True
