"""The filter and its clones, as the kernel, udev and gestured see them."""

import json
import re
from pathlib import Path

import pytest
from desktops import wait_until_idle
from filtering import (UNIT, NodeReader, filter_journal, filter_pid, listed, virtual_node,
                       wait_until_claimed, wait_until_filtered)
from fingers import BTN_TOUCH, EV_ABS, EV_KEY, Panel, X
from hardware import MULTITOUCH, PLANE, AnonymousPanel, SingleTouchPanel, describe
from machine import as_user, run
from programs import wait_until

PRESS = (EV_KEY, BTN_TOUCH, 1)
SITE_RULE = Path("/etc/udev/rules.d/80-site.rules")


def properties(path):
    lines = run("udevadm", "info", "--query=property", path).stdout.splitlines()
    return dict(line.split("=", 1) for line in lines)


def description(node):
    lines = run("evemu-describe", node).stdout.splitlines()
    return [line for line in lines if not line.startswith("#")]


@pytest.mark.parametrize("kind", [Panel, AnonymousPanel, SingleTouchPanel])
def test_a_clone_is_its_panel_but_for_what_is_claimed(filtering, plug, connect, claim, kind):
    panel = kind(frame_ms=20)
    twin, screen = (plug(kind().description()) for _ in range(2))
    for device in twin, screen:
        wait_until_filtered(device)
    client = connect().subscribe(device=listed(screen.node)["id"])
    assert len(client.devices()) == 2
    assert description(virtual_node(screen)) == description(screen.node)

    with NodeReader(screen.node) as original, NodeReader(virtual_node(screen)) as clone:
        screen.play(panel.tap(75, 100).wait(400).swipe(100, 100, 60, 0))
        assert client.until(type="swipe", phase="end")[0]["type"] == "tap"
        assert clone.events().count(PRESS) == 2
        claim(screen, {"edge": "left"})
        screen.play(panel.swipe(2, 100, 60, 0))
        assert client.until(type="swipe", phase="end")[-1]["edge"] == "left"
        assert clone.events() == []
        screen.play(panel.wait(400).tap(2, 100))
        client.until(type="tap")
        assert clone.events().count(PRESS) == 1
        assert original.events() == []


@pytest.fixture
def site_rule():
    """As rules by USB id or path do, it fits the panel and not its clone."""
    SITE_RULE.write_text(
        'SUBSYSTEM=="input", ATTRS{name}=="Test*", ATTRS{phys}=="", ENV{ID_SEAT}="seat1",'
        ' ENV{LIBINPUT_CALIBRATION_MATRIX}="0 1 0 -1 0 1", ENV{WL_OUTPUT}="DP-1",'
        ' ENV{ID_PATH}="usb-1", ENV{LIBINPUT_DEVICE_GROUP}="with-a-pen"\n')
    run("udevadm", "control", "--reload")
    yield
    SITE_RULE.unlink()
    run("udevadm", "control", "--reload")


def test_a_clone_takes_calibration_seat_output_and_fuzz(site_rule, filtering, plug, configure):
    screen = plug(Panel().description().replace("A: 35 0 2999 0", "A: 35 0 2999 8"))
    configure({"devices": [{"match": {}, "filter": {"right_click": True}}]})
    wait_until_filtered(screen)
    wait_until(lambda: virtual_node(screen, "/pointer"), "the pointer")
    run("udevadm", "settle")
    original, clone, pointer = map(
        properties, [screen.node, virtual_node(screen), virtual_node(screen, "/pointer")])
    for key in ["ID_SEAT", "LIBINPUT_CALIBRATION_MATRIX", "WL_OUTPUT", "ID_PATH",
                "LIBINPUT_DEVICE_GROUP"]:
        assert clone[key] == pointer[key] == original[key]
    assert clone["LIBINPUT_FUZZ_35"] == "8"
    assert "A: 35 0 2999 0 0 10" in description(clone["DEVNAME"])
    parent = properties(Path("/sys" + clone["DEVPATH"]).parent)
    assert parent["ID_SEAT"] == "seat1" and ":seat1:" in parent["TAGS"]
    assert pointer["ID_INPUT_MOUSE"] == "1" and not pointer.get("ID_INPUT_TOUCHSCREEN")


def test_a_reload_keeps_the_clone_unless_the_panel_is_left_out(filtered, panel, configure):
    with NodeReader(virtual_node(filtered)) as clone:
        configure({"devices": [{"match": {}, "filter": {"hold_back_ms": 20}}]})
        wait_until_idle()
        filtered.play(panel.tap(75, 100))
        wait_until_idle()
        assert PRESS in clone.events()
    configure({"devices": [{"match": {}, "filter": False}]})
    wait_until_filtered(filtered, False)
    assert virtual_node(filtered) is None
    configure({})
    wait_until_filtered(filtered)
    filtered.unplug()
    wait_until(lambda: virtual_node(filtered) is None, "the clone to go")


def test_a_claim_ends_with_its_subscribers_right_to_hear(filtered, panel, claim, alice, bob):
    def swipe_is_heard():
        wait_until_idle()
        filtered.play(panel.wait(100).swipe(150, 100, 60, 0, fingers=3))
        wait_until_idle()
        return PRESS in clone.events()

    bob.activate()
    with NodeReader(virtual_node(filtered)) as clone:
        client = claim(filtered, {"fingers": 3}, user="bob", positions=False)
        assert not swipe_is_heard()
        assert "claimed: 3 fingers" in run("gesturectl", "status").stdout
        for take_away, give_back in [(lambda: bob.set_locked(True), lambda: bob.set_locked(False)),
                                     (alice.activate, bob.activate)]:
            take_away()
            wait_until_claimed(filtered, "")
            assert swipe_is_heard()
            give_back()
            wait_until_claimed(filtered, "3 fingers")
            assert not swipe_is_heard()
        client.call("Unsubscribe")
        assert swipe_is_heard()


def test_record_calibrate_and_view_work(filtered, panel, start, tmp_path):
    record = start("gesturectl", "record", tmp_path / "taps.evemu")
    calibrate = start("gesturectl", "calibrate")
    view = start("script", "-qc", "gesturectl view", "/dev/null", env={"TERM": "xterm"})
    record.said("recording")
    wait_until_idle(30)
    for corner in [(10, 10), (290, 10), (290, 190), (10, 190)]:
        filtered.play(panel.tap(*corner).wait(600))
        wait_until_idle()
    assert calibrate.wait() == 0, calibrate.errors
    # The recording goes on without the filter.
    run("systemctl", "stop", UNIT)
    filtered.play(panel.tap(150, 100))
    wait_until_idle()
    record.stop()
    taps = run("gesturectl", "analyze", "--json", tmp_path / "taps.evemu").stdout.splitlines()
    assert [json.loads(tap)["type"] for tap in taps] == ["tap"] * 5
    view.write("q")
    view.wait()
    assert "tap" in "".join(view.output.get() for _ in range(view.output.qsize()))


def test_it_is_confined_and_makes_no_key(filtering, plug):
    screen = plug(describe("Test Panel with a Home Key", PLANE | MULTITOUCH, [BTN_TOUCH, 125]))
    wait_until_filtered(screen)
    keys = Path(f"/sys/class/input/{Path(virtual_node(screen)).name}/device/capabilities/key")
    assert keys.read_text().split() == ["400", "0", "0", "0", "0", "0"]
    assert "keys that it has are off" in filter_journal()

    assert run("ps", "-o", "user:20=", filter_pid()).stdout.strip() == UNIT
    verdict = run("systemd-analyze", "security", UNIT).stdout
    exposure = float(re.search(rf"level for {UNIT}.service: ([\d.]+)", verdict)[1])
    print("exposure", exposure)
    assert exposure <= 1.5
    for node in "/dev/uinput", "/dev/gestured-uinput":
        assert run(*as_user("gestured", "test", "-w", node), check=False).returncode == 1
    socket = f"/run/gestured-filter/{Path(screen.node).name}"
    assert run("stat", "--format=%G %a", socket).stdout == "input 770\n"


def test_an_unclaimed_frame_is_one_write_and_idleness_wakes_only_the_watchdog(
        filtered, panel, claim, start, tmp_path):
    def calls(action):
        trace = start("strace", "-o", tmp_path / "trace", "-y", "-p", filter_pid())
        trace.said("attached")
        action()
        wait_until_idle()
        trace.stop()
        return (tmp_path / "trace").read_text()

    claim(filtered, {"edge": "left"})
    with NodeReader(virtual_node(filtered)) as clone:
        busy = calls(lambda: filtered.play(panel.swipe(100, 100, 60, 0)))
        assert sum(event[:2] == (EV_ABS, X) for event in clone.events()) == 11
    assert len(re.findall(r"^write\(\d+</dev/gestured-uinput", busy, re.M)) == 12
    idle = calls(lambda: wait_until_idle(300))
    # A wait with a timeout of 0 is only a look.
    sleeps = re.findall(r"^epoll_p?wait(?!.*\], \d+, 0[,)])", idle, re.M)
    assert 0 < len(sleeps) <= idle.count("WATCHDOG=1") + 1
