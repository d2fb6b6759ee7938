"""Whether somebody is there to ask."""

import sys


def has_keyboard() -> bool:
    if sys.platform == "win32" and sys.stdin.isatty():  # NUL is one too, but it has no mode
        import ctypes
        import msvcrt

        handle, mode = ctypes.c_void_p(msvcrt.get_osfhandle(sys.stdin.fileno())), ctypes.c_uint32()
        return bool(ctypes.WinDLL("kernel32").GetConsoleMode(handle, ctypes.byref(mode)))
    return sys.stdin.isatty()
