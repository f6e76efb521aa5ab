"""A pen beside a panel of its device group."""

import os
import time
from pathlib import Path

import hardware
import pytest
from client import outline
from fingers import EV_ABS, EV_KEY, EV_SYN, Panel
from machine import daemon_pid, run
from programs import wait_until

OPTIONS = {"types": ["tap", "swipe", "touch"], "gestures": {"hold_ms": 5000, "multi_tap_ms": 0}}
TOUCH = ["touch 1 begin", "touch 1 end"]
TAP = ["touch 1 begin", "tap 1 end", "touch 1 end"]


@pytest.fixture(scope="module", autouse=True)
def one_group():
    path = Path("/etc/udev/rules.d/99-pen.rules")
    path.write_text('KERNEL=="event*", ATTRS{name}=="Test *", ENV{LIBINPUT_DEVICE_GROUP}="lid"\n')
    run("udevadm", "control", "--reload")
    yield
    path.unlink()
    run("udevadm", "control", "--reload")


def is_open(device):
    links = Path(f"/proc/{daemon_pid()}/fd").iterdir()
    return device.node in {os.path.realpath(link) for link in links}


@pytest.fixture
def pen(plug, screen):
    device = plug(hardware.PEN, expect_listed=False)
    wait_until(lambda: is_open(device), "the pen to be opened")
    return device


def set_near(pen, near):
    pen.play(Panel().event(EV_KEY, hardware.BTN_TOOL_PEN, int(near)).event(EV_SYN, 0, 0))


def heard_of(client, device, script):
    device.play(script)
    return outline(client.until(type="touch", phase="end") + client.rest())


def test_touches_make_no_gesture_while_it_is_near(connect, plug, screen, panel, pen):
    other = plug((elsewhere := Panel("Other")).description())
    client = connect().open_stream(**OPTIONS)
    assert heard_of(client, screen, panel.tap(50, 50)) == TAP
    set_near(pen, True)
    assert heard_of(client, screen, panel.tap(90, 50)) == TOUCH
    assert heard_of(client, other, elsewhere.tap(50, 50)) == TAP

    # The hand that was resting stays out, and so does one that lands as the pen leaves.
    screen.play(panel.down((50, 150)))
    set_near(pen, False)
    screen.play(panel.down((200, 150)))
    time.sleep(0.3)
    screen.play(panel.move({0: (40, 0), 1: (40, 0)}, 100))
    assert heard_of(client, screen, panel.wait(20).up()) == [
        *["touch 1 begin"] * 2, *["touch 1 end"] * 2]
    assert heard_of(client, screen, panel.tap(130, 50)) == TAP


def test_its_arrival_cancels_and_its_unplug_is_a_leaving(connect, screen, panel, pen):
    client = connect().open_stream(**OPTIONS)
    screen.play(panel.down((50, 100)).move({0: (40, 0)}, 100))
    client.until(type="swipe", phase="begin")
    set_near(pen, True)
    assert outline(client.until(phase="cancel")) == ["swipe 1 cancel"]
    assert heard_of(client, screen, panel.wait(20).up()) == ["touch 1 end"]
    pen.unplug()
    time.sleep(0.5)
    assert heard_of(client, screen, panel.tap(130, 50)) == TAP


def test_its_positions_never_reach_the_daemon(connect, screen, pen):
    def bytes_read():
        connect().status()
        return int(Path(f"/proc/{daemon_pid()}/io").read_text().split()[1])
    set_near(pen, True)
    before = bytes_read()
    strokes = Panel()
    for x in range(1, 1000):
        strokes.event(EV_ABS, hardware.ABS_X, x).event(EV_KEY, hardware.BTN_TOUCH, x % 2)
        pen.play(strokes.event(EV_SYN, 0, 0))
    # Each of those frames would be 72 bytes.
    assert bytes_read() - before < 1000


def test_one_that_is_near_at_the_start_counts_unless_it_is_ignored(
        connect, screen, panel, pen, configure):
    set_near(pen, True)
    configure({"devices": [{"match": {"name": "Test Pen"}, "ignore": True}]})
    wait_until(lambda: not is_open(pen), "the pen to be closed")
    client = connect().open_stream(**OPTIONS)
    time.sleep(0.3)
    assert heard_of(client, screen, panel.tap(50, 50)) == TAP
    configure({})
    wait_until(lambda: is_open(pen), "the pen to be opened")
    assert heard_of(client, screen, panel.tap(90, 50)) == TOUCH
