"""Names this machine, for times that get published."""

import contextlib
import os
import re
import sys
from pathlib import Path

from aocrun.core.units import count
from aocrun.engine.system import cores
from aocrun.files.programs import first_line


def describe_machine() -> str:
    if sys.platform == "win32":  # the platform module may start a shell, with our environment
        system = f"Windows {os.environ.get('PROCESSOR_ARCHITECTURE', '')}"
    else:
        system = f"{os.uname().sysname.replace('Darwin', 'macOS')} {os.uname().machine}"
    facts = [system, processor(), count(cores(), "core")]
    return ", ".join(" ".join(fact.split()) for fact in facts if fact)


def processor() -> str | None:
    with contextlib.suppress(OSError):
        if sys.platform == "win32":
            import winreg

            path = r"HARDWARE\DESCRIPTION\System\CentralProcessor\0"
            with winreg.OpenKey(winreg.HKEY_LOCAL_MACHINE, path) as key:
                return str(winreg.QueryValueEx(key, "ProcessorNameString")[0])
        if sys.platform == "darwin":
            brand = "machdep.cpu.brand_string"
            return first_line("/usr/sbin/sysctl", "-n", brand, folder=Path("/"))
        if name := re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text("latin-1")):
            return name[1]
    return None
