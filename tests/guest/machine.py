"""The guest's kernel, systemd and logind, as the tests drive them."""

import ctypes
import os
import pwd
import struct
import subprocess
import tempfile
import time
from pathlib import Path

from programs import PATIENCE, Process, wait_until

SHARE = Path("/mnt/share")
CONFIG = Path("/etc/gestured/config.json")
INPUT_EVENT = struct.Struct("llHHi")


def run(*command, check=True, **options):
    result = subprocess.run([str(word) for word in command], capture_output=True, text=True,
                            timeout=4 * PATIENCE, **options)
    assert not check or result.returncode == 0, f"{command}: {result.stdout}{result.stderr}"
    return result


def uid(user):
    return pwd.getpwnam(user).pw_uid


def as_user(user, *command):
    return ["setpriv", f"--reuid={user}", f"--regid={user}", "--init-groups", "--reset-env",
            *command]


def daemon_pid():
    return int(run("systemctl", "show", "--value", "--property=MainPID", "gestured").stdout)


def journal():
    run("journalctl", "--sync")
    return run("journalctl", "--output=cat", "--unit=gestured").stdout.splitlines()


def borrow_uinput(pid):
    """A copy of its descriptor. What is written to the node instead is lost during a grab."""
    [theirs] = [path for path in Path(f"/proc/{pid}/fd").iterdir()
                if path.readlink() == Path("/dev/uinput")]
    process = os.pidfd_open(pid)
    ours = ctypes.CDLL(None).pidfd_getfd(process, int(theirs.name), 0)
    os.close(process)
    assert ours >= 0
    return ours


class Device:
    """A uinput device, made from an evemu description or recording."""

    def __init__(self, description):
        with tempfile.NamedTemporaryFile("w") as file:
            file.write(description)
            file.flush()
            self.process = Process(["evemu-device", file.name])
            self.node = self.process.line().rsplit(" ", 1)[1]
        self.fd = borrow_uinput(self.process.pid)

    def settle(self):
        """Waits until udev has told everyone of it."""
        run("udevadm", "wait", "--settle", self.node)
        return self

    def unplug(self):
        if self.fd is not None:
            os.close(self.fd)
            self.fd = None
            self.process.stop()

    def play(self, panel, paced=True):
        """Writes a fingers.Panel's pending events, at their own pace or all at once."""
        frames = {}
        for line in panel.take().splitlines():
            _, stamp, kind, code, value = line.split()
            event = INPUT_EVENT.pack(0, 0, int(kind, 16), int(code, 16), int(value))
            frames.setdefault(float(stamp), []).append(event)
        previous = min(frames)
        for stamp, events in frames.items():
            if paced:
                time.sleep(stamp - previous)
            os.write(self.fd, b"".join(events))
            previous = stamp

    def play_recording(self, path):
        # The kernel keeps the slot that the last recording ended on.
        os.write(self.fd, INPUT_EVENT.pack(0, 0, 3, 0x2F, 0))
        with open(path) as recording:
            run("evemu-play", self.node, stdin=recording)


class Login:
    """A real logind session on seat0."""

    def __init__(self, user, terminal):
        self.user, self.terminal = user, terminal
        # Not Type=exec: with PAMName= it hangs on systemd 252.
        run("systemd-run", "--collect", f"--unit=login-{user}", f"--uid={user}",
            "-p", "PAMName=login", "-p", f"TTYPath=/dev/tty{terminal}", "-p", "StandardInput=tty",
            "-E", "XDG_SEAT=seat0", "-E", f"XDG_VTNR={terminal}", "sleep", "infinity")
        wait_until(lambda: run("pgrep", "-u", user, "-x", "sleep", check=False).stdout, "a login")
        sessions = map(str.split, run("loginctl", "--no-legend").stdout.splitlines())
        self.session = next(fields[0] for fields in sessions if fields[2] == user)

    def activate(self):
        run("chvt", self.terminal)
        seat = Path("/run/systemd/seats/seat0")
        wait_until(lambda: f"ACTIVE={self.session}\n" in seat.read_text(), "the seat")

    def set_locked(self, locked):
        path = "/org/freedesktop/login1/session/" + "".join(
            f"_{ord(c):x}" if i == 0 and c.isdigit() else c for i, c in enumerate(self.session))
        run(*as_user(self.user, "busctl", "call", "org.freedesktop.login1", path,
                     "org.freedesktop.login1.Session", "SetLockedHint", "b", int(locked)))

    def log_out(self):
        run("loginctl", "terminate-session", self.session)
