"""status and health tell the truth about real devices, and their fixes work."""

import fcntl
import json
import os
import re
import time
from pathlib import Path

import hardware
import pytest
from fingers import Panel
from hardware import AnonymousPanel, SingleTouchPanel
from machine import CONFIG, as_user, run
from programs import wait_until

EVIOCGRAB = 0x40044590


def problems(*command):
    report = json.loads(run(*command or ["gesturectl"], "status", "--json", check=False).stdout)
    return {problem["id"]: problem for problem in report["problems"] if problem["fatal"]}


def follow(fix):
    run("sh", "-c", re.search("run '(.*?)'", fix)[1].replace("sudo ", ""))


def health(name):
    report = json.loads(run("gesturectl", "health", "--json", check=False).stdout)
    return next(panel for panel in report["panels"] if panel["name"] == name)


@pytest.fixture
def udev_rule():
    path = Path("/etc/udev/rules.d/99-touchscreen.rules")

    def write(line):
        path.write_text(line + "\n")
        run("udevadm", "control", "--reload")
    yield write
    write("")


def test_one_of_two_panels_cannot_be_opened(screen, plug, udev_rule):
    udev_rule('KERNEL=="event*", ATTRS{name}=="Second", GROUP="root"')
    plug(Panel("Second").description(), expect_listed=False)
    problem, = wait_until(problems, "a problem").values()
    assert "Second" in problem["cause"] and "group input" in problem["fix"]
    udev_rule("")
    follow(problem["fix"])
    wait_until(lambda: not problems(), "the panel")


@pytest.mark.parametrize("kind", [Panel, AnonymousPanel, SingleTouchPanel])
def test_a_grab_shows_once_it_has_taken_a_touch(kind, plug):
    script = kind()
    device = plug(script.description())
    device.play(script.tap(50, 50))
    assert not problems()
    grabber = os.open(device.node, os.O_RDONLY)
    fcntl.ioctl(grabber, EVIOCGRAB, 1)
    if kind is AnonymousPanel:
        # The kernel adds these to a real one, and keeps nothing else of protocol A.
        script.position((hardware.ABS_X, hardware.ABS_Y), (90, 70))
    device.play(script.tap(90, 70))
    assert list(problems()) == ["grabbed"]
    os.close(grabber)
    device.play(script.tap(20, 30))
    assert not problems()


def test_a_copy_is_found_and_the_entry_that_is_printed_ends_it(plug, configure):
    scripts = Panel("Original"), Panel("Original [copy]")
    devices = [plug(script.description()) for script in scripts]

    def touch(*places):
        for device, script, place in zip(devices, scripts, places):
            device.play(script.tap(*place), paced=False)
    touch((50, 50), (60, 50))
    assert not problems()
    touch((80, 90), (80, 90))
    configure({"devices": [json.loads(re.search("{.*}", problems()["doubled"]["fix"])[0])]})
    touch((20, 90), (20, 90))
    assert not problems()


@pytest.mark.parametrize("keys, hiding", [
    ([hardware.BTN_LEFT], ""), ([hardware.BTN_TOUCH], 'ENV{LIBINPUT_IGNORE_DEVICE}="1"')])
def test_the_rule_that_is_printed_brings_an_untagged_panel_in(plug, udev_rule, keys, hiding):
    udev_rule(hiding and f'KERNEL=="event*", ATTRS{{name}}=="Old*", {hiding}')
    plug(hardware.describe('Old "Film" [1]', hardware.PLANE, keys, []), False)
    fix = problems()["no-touchscreen"]["fix"]
    assert "cable" not in fix
    udev_rule(fix[fix.index("KERNEL=="):])
    follow(fix)
    wait_until(lambda: not problems(), "the panel")


def test_an_account_is_told_whether_it_has_a_session(screen, alice, bob):
    alice.activate()
    for user, words in [("bob", "another session"), ("kiosk", "not logged in")]:
        assert words in problems(*as_user(user, "gesturectl"))["suspended"]["cause"]
    told = run(*as_user("bob", "gesturectl", "health"), check=False)
    assert told.returncode == 1 and "State: unknown" in told.stdout and "Ghosts" not in told.stdout


def test_a_configuration_that_stops_the_daemon_is_named_at_once(screen, configure):
    configure({})
    CONFIG.write_text('{"rotaton": 90}')
    run("systemctl", "restart", "gestured", check=False)
    started = time.monotonic()
    problem = problems()["bad-configuration"]
    assert time.monotonic() - started < 5 and "rotaton" in problem["cause"]
    CONFIG.write_text("{}")
    follow(problem["fix"])
    assert not problems()


def test_health_follows_a_panel_that_leaves_and_returns(plug):
    first = plug(Panel("Loose").description())
    first.unplug()
    wait_until(lambda: "device" not in health("Loose"), "the unplug")
    assert [fault["id"] for fault in health("Loose")["faults"]] == ["missing"]
    plug(Panel("Loose").description())
    assert (health("Loose")["reconnects"], health("Loose")["faults"]) == (1, [])


@pytest.mark.parametrize("kind", [Panel, SingleTouchPanel])
def test_health_sees_a_finger_that_was_down_before_the_daemon(kind, plug):
    script = kind("Pressed")
    device = plug(script.description())
    device.play(script.down((50, 50)))
    run("sh", "-c", "systemctl reset-failed gestured; systemctl restart gestured")
    if kind is Panel:
        device.play(script.down((90, 90)).wait(20).up(1))
    wait_until(lambda: health("Pressed")["oldest_contact_s"] > 0.5, "the contact to age")
    device.play(script.up())
    assert health("Pressed")["oldest_contact_s"] == 0
