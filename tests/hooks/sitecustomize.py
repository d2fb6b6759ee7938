"""Loaded into every process that a test starts: no network but loopback, and staged conditions."""

import os
import sys
import time


def loopback_only(event, arguments):
    if event == "socket.getaddrinfo":
        host = arguments[0]
    elif event == "socket.connect" and isinstance(arguments[1], tuple):
        host = arguments[1][0]
    else:
        return
    if host not in ("127.0.0.1", "::1", "localhost"):
        raise RuntimeError(f"a test tried to reach {host}")


sys.addaudithook(loopback_only)

if "TEST_CLOCK" in os.environ:
    real_time = time.time
    offset = float(os.environ["TEST_CLOCK"]) - real_time()
    time.time = lambda: real_time() + offset

if "TEST_NO_FORK" in os.environ and hasattr(os, "fork"):
    import resource

    del os.fork
    resource.setrlimit = lambda *_: None  # a system without fork has no such limits either

if "TEST_KILL_AT" in os.environ:
    steps_left = int(os.environ.pop("TEST_KILL_AT"))

    def kill_at_a_step_of_writing(event, arguments):
        global steps_left
        opens_to_write = event == "open" and arguments[2] & os.O_WRONLY
        if (opens_to_write or event == "os.rename") and ".pyc" not in str(arguments[0]):
            steps_left -= 1
            if not steps_left:
                if opens_to_write and not isinstance(arguments[0], int):  # just after, not before
                    os.close(os.open(arguments[0], arguments[2]))
                os.kill(os.getpid(), 9)

    sys.addaudithook(kill_at_a_step_of_writing)

if "TEST_SIGNAL_AT_A_START" in os.environ:
    import signal
    import subprocess

    signal_number = int(os.environ.pop("TEST_SIGNAL_AT_A_START"))
    real_start = subprocess.Popen.__init__

    def start_then_signal(child, command, **options):
        real_start(child, command, **options)
        if command[-1].endswith("boot.py"):
            os.mkdir(f"worker {child.pid}")
            if signal_number == signal.SIGINT:
                signal.raise_signal(signal_number)
            else:
                os.kill(os.getpid(), signal_number)

    subprocess.Popen.__init__ = start_then_signal

if "TEST_CTRL_C_AT" in os.environ:
    import signal
    import threading

    def press_once_it_exists(path):  # without a console, Windows has no way to send it
        while not os.path.exists(path):
            time.sleep(0.05)
        signal.raise_signal(signal.SIGINT)

    awaited = os.environ.pop("TEST_CTRL_C_AT")
    threading.Thread(target=press_once_it_exists, args=[awaited], daemon=True).start()

if "TEST_KILL_BEFORE_SENDING" in os.environ:
    fatal_text = os.environ.pop("TEST_KILL_BEFORE_SENDING").encode()

    def kill_before_sending(event, arguments):
        if event == "http.client.send" and fatal_text in arguments[1]:
            os.kill(os.getpid(), 9)

    sys.addaudithook(kill_before_sending)

if "TEST_CONSTANTS" in os.environ:
    import importlib
    import json

    for dotted, value in json.loads(os.environ.pop("TEST_CONSTANTS")).items():
        module, _, name = f"aocrun.{dotted}".rpartition(".")
        getattr(importlib.import_module(module), name)  # so that a renamed one fails the test
        setattr(sys.modules[module], name, value)

if "TEST_SITE_PACKAGES" in os.environ:
    import site

    site.addsitedir(os.environ["TEST_SITE_PACKAGES"])

if "TEST_HIDDEN_PROCESSES" in os.environ:

    def as_with_hidepid(event, arguments):
        if event == "open" and arguments[0] == "/proc/1/stat":
            raise PermissionError(1, "Operation not permitted")

    sys.addaudithook(as_with_hidepid)

if "TEST_NO_LOCKS" in os.environ:
    import errno

    def as_on_a_network_disk(event, arguments):
        if event == "fcntl.flock":
            number = getattr(errno, os.environ["TEST_NO_LOCKS"])
            raise OSError(number, os.strerror(number))

    sys.addaudithook(as_on_a_network_disk)

if os.environ.pop("TEST_NO_JOB_OBJECTS", None):
    from aocrun.engine.system.windows import kernel

    kernel.AssignProcessToJobObject = lambda *_: 0

if "TEST_SHELL_ON_IMPORT" in os.environ:

    def as_aocd_does_on_windows(event, arguments):
        if event == "import" and arguments[0] == "aocd.utils":
            os.system(os.environ["TEST_SHELL_ON_IMPORT"])

    sys.addaudithook(as_aocd_does_on_windows)

if "TEST_NO_MEMFD" in os.environ:
    vars(os).pop("memfd_create", None)
