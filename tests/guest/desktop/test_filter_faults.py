"""Whatever happens to the filter or to gestured, no finger is stuck and touch soon works again."""

import os
import signal
import socket
import time
from pathlib import Path

import pytest
from desktops import wait_until_idle
from filtering import (UNIT, NodeReader, filter_journal, filter_pid, listed, start_filter,
                       virtual_node, wait_until_filtered)
from fingers import BTN_TOUCH, EV_ABS, EV_KEY, SLOT, TRACKING_ID, X
from machine import daemon_pid, run
from programs import wait_until

LONGEST_OUTAGE = 1.5
FAULTS = {
    "killed": lambda: os.kill(filter_pid(), signal.SIGKILL),
    "hung": lambda: os.kill(filter_pid(), signal.SIGSTOP),
    "restarted": lambda: run("systemctl", "restart", UNIT),
    "stopped": lambda: run("systemctl", "stop", UNIT),
}


def tap_is_heard(page, screen, panel, x=225):
    screen.play(panel.tap(x, 100, ms=30))
    return ("click right" if x > 150 else "click left") in page.heard()


@pytest.mark.parametrize("fault, finger", [*((fault, "down") for fault in FAULTS), ("hung", "up")])
def test_touch_comes_back_after_the_filter_is(page, filtered, panel, fault, finger):
    if finger == "down":
        filtered.play(panel.down((75, 50)))
        assert page.heard() == ["touch 25 25"]
    began = time.monotonic()
    FAULTS[fault]()
    if finger == "down":
        filtered.play(panel.move({0: (1, 0)}, 20).up())
    time.sleep(max(0, began + LONGEST_OUTAGE - 0.1 - time.monotonic()))
    filtered.play(panel.tap(225, 100))
    heard = page.heard()
    assert heard[-3:] == ["touch 75 50", "lift", "click right"]
    assert heard.count("lift") == 1 + (finger == "down")
    if fault != "stopped":
        wait_until_filtered(filtered)
        assert tap_is_heard(page, filtered, panel)


@pytest.mark.parametrize("desktop", ["sway"], indirect=True)
class TestOnOneDesktop:
    def test_a_finger_that_is_down_delays_the_grab(self, page, not_filtering, screen, panel):
        page.heard()
        screen.play(panel.down((75, 100)))
        start_filter()
        wait_until(lambda: virtual_node(screen), "the clone")
        wait_until_idle(60)
        assert not listed(screen.node)["filtered"]
        screen.play(panel.up())
        assert page.heard() == ["touch 25 50", "lift", "click left"]
        wait_until_filtered(screen)
        assert tap_is_heard(page, screen, panel)

    def test_the_claims_of_a_dead_gestured_end(self, page, filtered, panel, claim):
        claim(filtered, {"type": "touch"})
        assert not tap_is_heard(page, filtered, panel)
        os.kill(daemon_pid(), signal.SIGKILL)
        wait_until_idle()
        assert tap_is_heard(page, filtered, panel)
        wait_until_filtered(filtered)

    def test_the_claims_of_a_stalled_gestured_lapse(self, page, filtered, panel, claim):
        client = claim(filtered, {"type": "touch"})
        os.kill(daemon_pid(), signal.SIGSTOP)
        try:
            assert not tap_is_heard(page, filtered, panel)
            time.sleep(LONGEST_OUTAGE - 0.3)
            assert tap_is_heard(page, filtered, panel)
        finally:
            os.kill(daemon_pid(), signal.SIGCONT)
        wait_until_idle()
        assert not tap_is_heard(page, filtered, panel, x=75)
        assert client.rest()[-1]["x"] == pytest.approx(0.25)

    def test_nonsense_and_a_deaf_reader_do_no_harm(self, page, filtered, panel):
        pid = filter_pid()
        with socket.socket(socket.AF_UNIX, socket.SOCK_SEQPACKET) as reader:
            reader.connect(f"/run/gestured-filter/{Path(filtered.node).name}")
            for packet in [b"claims 1" + b"\xff" * 80, b"claims 1" + bytes(30000), b"hello"]:
                reader.send(packet)
            for step in range(600):
                panel.event(EV_ABS, SLOT, step * 7 % 13 - 1).event(EV_ABS, X, (-99) ** (step % 5))
                panel.event(EV_ABS, TRACKING_ID, step % 4 - 2).event(0, 0, 0).wait(step % 2)
            filtered.play(panel, paced=False)
            for slot in range(panel.slots):
                panel.event(EV_ABS, SLOT, slot).event(EV_ABS, TRACKING_ID, -1)
            filtered.play(panel.event(0, 0, 0))
            wait_until_idle(60)
            assert tap_is_heard(page, filtered, panel)
        assert filter_pid() == pid
        assert "Ignoring claims" in filter_journal()


def test_a_panel_that_another_program_has_grabbed_is_left_alone(not_filtering, screen, panel):
    with NodeReader(screen.node) as other:
        other.grab()
        start_filter()
        wait_until(lambda: "another program has grabbed it" in filter_journal(), "the message")
        wait_until(lambda: virtual_node(screen) is None, "the clone to go")
        screen.play(panel.tap(75, 100))
        assert (EV_KEY, BTN_TOUCH, 1) in other.events()
    run("systemctl", "reload", UNIT)
    wait_until_filtered(screen)


def test_a_panel_that_cannot_be_cloned_is_left_alone(not_filtering, screen, panel, start):
    Path("/run/gestured-filter").mkdir(exist_ok=True)
    start("gestured-filter", "--uinput", "/dev/none").said("alone")
    with NodeReader(screen.node) as desktop:
        screen.play(panel.tap(75, 100))
        assert (EV_KEY, BTN_TOUCH, 1) in desktop.events()
