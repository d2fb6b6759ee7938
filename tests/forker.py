"""Runs the real command in forks of one process that has its imports loaded.

Most of a launch is imports, and the tests make over a thousand. A fork gets the launch's
arguments, folder, environment and streams, and then calls the same entry point.
"""

import contextlib
import gc
import importlib
import json
import os
import pkgutil
import select
import signal
import socket
import subprocess
import sys
import tempfile
from pathlib import Path

HOOKS = Path(__file__).parent / "hooks"
LOADED_LATE = ("aocd", "aocd_example_parser", "bs4", "dotenv.parser", "filelock", "psutil")
LOADED_LATE += ("rich.console", "tomlkit", "difflib", "hashlib", "symtable", "tempfile", "shutil")
LOADED_LATE += ("encodings.idna", "tomllib", "Cryptodome.Cipher.AES")


def start_up_settings(env):
    read = ("PYTHON", "LANG", "LC_", "TZ", "AOCD", "LD_")
    return {name: value for name, value in env.items() if name.startswith(read)}


class Fork:
    """A running command, with as much of Popen as the tests need."""

    def __init__(self, news):
        self.news, self.returncode = news, None  # the server sends its pid, and then its exit code
        self.pid, self.files = int(news.recv(16)), []

    def poll(self, seconds=0):
        if self.returncode is None and select.select([self.news], [], [], seconds)[0]:
            with self.news:
                self.returncode = int(self.news.recv(16))
        return self.returncode

    def wait(self, timeout=120):
        if self.poll(timeout) is None:
            raise subprocess.TimeoutExpired("aoc", timeout)
        return self.returncode

    def communicate(self, _=None, timeout=120):
        """What it wrote to its two files."""
        with self.files[0], self.files[1]:
            self.wait(timeout)
            return [(file.seek(0), file.read())[1] for file in self.files]

    def send_signal(self, number):
        if self.poll() is None:
            with contextlib.suppress(ProcessLookupError):
                os.kill(self.pid, number)

    def terminate(self):
        self.send_signal(signal.SIGTERM)

    def kill(self):
        self.send_signal(signal.SIGKILL)


class Forker:
    """It serves the environments that agree with `env` in all that Python reads as it starts."""

    def __init__(self, env=None):
        self.settings = env and start_up_settings(env)

    def __enter__(self):
        self.home = tempfile.TemporaryDirectory()
        self.channel, far = socket.socketpair(type=socket.SOCK_SEQPACKET)
        with far:
            command, env = [sys.executable, __file__], self.settings | {"HOME": self.home.name}
            self.server = subprocess.Popen(command, stdin=far, env=env)
        return self

    def can_run(self, env):
        return start_up_settings(env) == self.settings

    def start(self, command, cwd, env, streams):
        """If the first of the three descriptors is a terminal, it gets a session there."""
        news, far = socket.socketpair(type=socket.SOCK_SEQPACKET)
        with far:
            request = json.dumps([command, str(cwd), env]).encode()
            socket.send_fds(self.channel, [request], [far.fileno(), *streams])
        return Fork(news)

    def start_with_files(self, command, cwd, env, stdin=b"", *, merged=False):
        given, out, err = (tempfile.TemporaryFile(buffering=0) for _ in range(3))  # noqa: SIM115
        with given:
            given.write(stdin)
            given.seek(0)
            streams = (given, out, out if merged else err)
            fork = self.start(command, cwd, env, [each.fileno() for each in streams])
        fork.files = [out, err]
        return fork

    def __exit__(self, *_):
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
    hooks = compile((HOOKS / "sitecustomize.py").read_text(), "sitecustomize.py", "exec")
    gc.freeze()
    channel, running = socket.socket(fileno=0), {}

    # A signal only wakes the loop, so that nothing interrupts the bookkeeping.
    wake, waker = os.pipe2(os.O_NONBLOCK | os.O_CLOEXEC)
    signal.set_wakeup_fd(waker)
    signal.signal(signal.SIGCHLD, lambda *_: None)
    while True:
        if wake in select.select([channel, wake], [], [])[0]:
            os.read(wake, 4096)
            report_exits(running)
            continue
        request, descriptors, *_ = socket.recv_fds(channel, 2**17, 4)
        if not request:
            return
        if not (pid := os.fork()):
            signal.set_wakeup_fd(-1)
            for number in (wake, waker, descriptors[0], *(n.detach() for n in running.values())):
                os.close(number)
            channel.detach()
            become(*json.loads(request), descriptors[1:], hooks)
        for stream in descriptors[1:]:
            os.close(stream)
        running[pid] = socket.socket(fileno=descriptors[0])
        running[pid].send(b"%d" % pid)


def report_exits(running):
    for pid in list(running):
        done, status = os.waitpid(pid, os.WNOHANG)
        if done:
            with running.pop(pid) as news, contextlib.suppress(OSError):
                news.send(b"%d" % os.waitstatus_to_exitcode(status))


def become(command, cwd, env, streams, hooks):
    import fcntl
    import termios

    for number, name in enumerate(("stdin", "stdout", "stderr")):
        os.dup2(streams[number], number)
        os.close(streams[number])
        old, buffering = getattr(sys, name), 1 if number == 2 else -1  # as Python opens them
        new = open(number, old.mode, buffering, old.encoding, old.errors, "\n", closefd=False)  # noqa: SIM115
        vars(sys).update({name: new, f"__{name}__": new})
    if os.isatty(0):
        os.setsid()
        fcntl.ioctl(0, termios.TIOCSCTTY, 0)
    os.chdir(cwd)
    os.environ.clear()
    os.environ.update(env)
    sys.argv = command
    exec(hooks, {})
    sys.modules["aocrun.__main__"].main()


if __name__ == "__main__":
    serve()
