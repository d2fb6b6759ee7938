"""Drives the real command through a pseudo-terminal, or through a pipe as it goes."""

import contextlib
import os
import re
import select
import struct
import subprocess

import pyte

from harness import WINDOWS, needs_posix, wait_until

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
    def __init__(self, folder, *arguments, terminal=True, env=None, columns=80, **more):
        self.raw, self.seen, self.columns = b"", 0, columns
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
        self.process = folder.start(*arguments, env=env, stdout=far, stderr=far, **options, **more)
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
        screen = pyte.Screen(self.columns, 24)
        pyte.ByteStream(screen).feed((self.text, self.raw)[1])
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
