"""gestured-filter as the tests drive it, and a clone as a desktop reads it."""

import contextlib
import fcntl
import os
import time
from pathlib import Path

from client import Client
from machine import INPUT_EVENT, run
from programs import wait_until

UNIT = "gestured-filter"
EVIOCGRAB = 0x40044590


def listed(node):
    """What gestured says of the device."""
    # Each look is costly under emulation.
    time.sleep(0.05)
    with contextlib.closing(Client()) as client:
        return next((device for device in client.devices() if device["node"] == node), {})


def wait_until_filtered(screen, filtered=True):
    wait_until(lambda: listed(screen.node).get("filtered") == filtered, f"filtered: {filtered}")


def wait_until_claimed(screen, claimed):
    wait_until(lambda: listed(screen.node).get("claimed", "") == claimed, f"claimed: {claimed}")


def virtual_node(screen, suffix=""):
    """The node of the screen's clone, or with "/pointer" of its pointer, if there is one."""
    ending = f"/input-gestured/{Path(screen.node).name}{suffix}\n"
    for phys in Path("/sys/class/input").glob("event*/device/phys"):
        with contextlib.suppress(OSError):
            if phys.read_text().endswith(ending):
                return f"/dev/input/{phys.parts[4]}"
    return None


def start_filter():
    # The tests kill it more often than its unit allows.
    run("systemctl", "reset-failed", UNIT, check=False)
    run("systemctl", "start", UNIT)


def stop_filter():
    run("systemctl", "stop", UNIT)


def filter_pid():
    return int(run("systemctl", "show", "--value", "--property=MainPID", UNIT).stdout)


def filter_journal():
    run("journalctl", "--sync")
    return run("journalctl", "--output=cat", f"--unit={UNIT}").stdout


class NodeReader:
    def __init__(self, node):
        self.fd = os.open(node, os.O_RDONLY | os.O_NONBLOCK)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        os.close(self.fd)

    def events(self):
        """(type, code, value) since the last call."""
        try:
            data = os.read(self.fd, INPUT_EVENT.size * 8192)
        except BlockingIOError:
            return []
        return [event[2:] for event in INPUT_EVENT.iter_unpack(data)]

    def grab(self):
        fcntl.ioctl(self.fd, EVIOCGRAB, 1)
