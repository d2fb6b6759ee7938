"""Runs the real command in forks of one process that has its imports loaded.

Most of a launch is imports, and the tests make over a thousand. A fork gets the launch's
arguments, folder, environment and streams, and then calls the same entry point.
"""

import gc
import importlib
import json
import os
import pkgutil
import runpy
import socket
import subprocess
import sys
import tempfile
import threading
from pathlib import Path

HOOKS = Path(__file__).parent / "hooks"
LOADED_LATE = ("aocd", "aocd_example_parser", "bs4", "dotenv.parser", "filelock", "psutil")
LOADED_LATE += ("rich.console", "tomlkit", "difflib", "hashlib", "symtable", "tempfile", "shutil")


def start_up_settings(env):
    read = ("PYTHON", "LANG", "LC_", "TZ", "AOCD", "LD_", "SSL")
    return {name: value for name, value in env.items() if name.startswith(read)}


class Forker:
    """It serves the environments that agree with `env` in all that Python reads as it starts."""

    def __init__(self, env=None):
        self.settings = env and start_up_settings(env)
        self.free = threading.Lock()

    def __enter__(self):
        self.home = tempfile.TemporaryDirectory()
        self.channel, far = socket.socketpair()
        self.channel.settimeout(120)
        self.replies = self.channel.makefile("rb")
        with far:
            command, env = [sys.executable, __file__], self.settings | {"HOME": self.home.name}
            self.server = subprocess.Popen(command, stdin=far, env=env)
        return self

    def can_run(self, env):
        return start_up_settings(env) == self.settings and not self.free.locked()

    def run(self, command, cwd, env, stdin):
        """The exit code, and what it wrote to its two streams."""
        streams = [tempfile.TemporaryFile(buffering=0) for _ in range(3)]  # noqa: SIM115
        with self.free, streams[0], streams[1], streams[2]:
            streams[0].write(stdin)
            streams[0].seek(0)
            request = json.dumps([command, str(cwd), env]).encode() + b"\n"
            socket.send_fds(self.channel, [request], [each.fileno() for each in streams])
            pid = int(self.replies.readline())
            try:
                code = int(self.replies.readline())
            except BaseException:
                os.kill(pid, 9)
                self.settings = None  # it is out of step now, so the rest are real launches
                raise
            return code, *((each.seek(0), each.read())[1] for each in streams[1:])

    def __exit__(self, *_):
        self.replies.close()
        self.channel.close()
        self.server.wait()
        self.home.cleanup()


NO_FORKER = Forker()


def serve():
    del sys.path[0]
    import aocrun

    for module in pkgutil.walk_packages(aocrun.__path__, "aocrun."):
        if not any(word in module.name for word in (".worker", ".windows", ".pytest_plugin")):
            importlib.import_module(module.name)
    for name in LOADED_LATE:
        importlib.import_module(name)
    gc.freeze()
    channel = socket.socket(fileno=0)
    while True:
        request, streams, *_ = socket.recv_fds(channel, 2**16, 3)
        if not request:
            return
        while not request.endswith(b"\n"):
            request += channel.recv(2**16)
        if not (pid := os.fork()):
            channel.detach()
            become(*json.loads(request), streams)
        for stream in streams:
            os.close(stream)
        channel.sendall(b"%d\n" % pid)
        channel.sendall(b"%d\n" % os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]))


def become(command, cwd, env, streams):
    for number, stream in enumerate(streams):
        os.dup2(stream, number)
        os.close(stream)
    os.chdir(cwd)
    os.environ.clear()
    os.environ.update(env)
    sys.argv = command
    runpy.run_path(str(HOOKS / "sitecustomize.py"))
    sys.modules["aocrun.__main__"].main()


if __name__ == "__main__":
    serve()
