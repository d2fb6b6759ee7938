"""Drives the real command through a pseudo-terminal, or through a pipe as it goes."""

import contextlib
import os
import re
import select
import struct
import subprocess

import pyte

from harness import COMMAND, WINDOWS, needs_posix, wait_until

if WINDOWS:
    import _winapi
    import msvcrt
else:
    import fcntl
    import pty
    import termios


def has_output(descriptor):
    if WINDOWS:
        return _winapi.PeekNamedPipe(msvcrt.get_osfhandle(descriptor))[0]
    return select.select([descriptor], [], [], 0)[0]


class Session:
    """In a fork that has the imports loaded, unless it is given a `command`."""

    def __init__(self, folder, *arguments, terminal=True, env=None, columns=80, **more):
        self.raw, self.seen, self.columns = b"", 0, columns
        self.display, self.drawn = pyte.ByteStream(pyte.Screen(columns, 24)), 0
        if terminal:
            needs_posix()
            self.screen, far = pty.openpty()
            fcntl.ioctl(far, termios.TIOCSWINSZ, struct.pack("4H", 24, columns, 0, 0))
            options = {
                "stdin": far,
                "start_new_session": True,
                "preexec_fn": lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),
            }
        else:
            self.screen, far = os.pipe()
            options = {"stdin": subprocess.DEVNULL}
        env = {"TERM": "xterm"} | (env or {})
        if not more and folder.forker.can_run(env := folder.env | env):
            with open(os.devnull) as nothing:
                streams = [far if terminal else nothing.fileno(), far, far]
                command = [COMMAND, *map(str, arguments)]
                self.process = folder.forker.start(command, folder.root, env, streams)
        else:
            options |= more
            self.process = folder.start(*arguments, env=env, stdout=far, stderr=far, **options)
        os.close(far)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        os.close(self.screen)

    @property
    def text(self):
        with contextlib.suppress(OSError):
            while has_output(self.screen) and (data := os.read(self.screen, 65536)):
                self.raw += data
        return re.sub(r"\x1b\[[0-9;?]*[a-zA-Z]", "", self.raw.decode(errors="replace"))

    @property
    def lines(self):
        """What a terminal would be showing now."""
        self.display.feed((self.text, self.raw)[1][self.drawn :])
        self.drawn, screen = len(self.raw), self.display.listener
        return "\n".join(line.rstrip() for line in screen.display).strip("\n").split("\n")

    def expect(self, pattern):
        """Wait for new output that matches, and return all that came up to its end."""
        try:
            match = wait_until(lambda: re.compile(pattern).search(self.text, self.seen))
        except AssertionError:
            raise AssertionError(f"{pattern!r} never came:\n{self.text[self.seen :]}") from None
        start, self.seen = self.seen, match.end()
        return match.string[start : self.seen]

    def type(self, keys):
        os.write(self.screen, keys.encode())

    def exit_code(self):
        wait_until(lambda: (self.text, self.process.poll())[1] is not None)
        assert "a fault in aoc" not in self.text, self.text
        return self.process.returncode
