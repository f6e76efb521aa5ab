"""Every kind of device, on a real kernel with the real udev and libinput."""

import json
import os
import signal
import stat
import time
from pathlib import Path

import hardware
import pytest
from fingers import EV_ABS, TRACKING_ID, Panel
from hardware import AnonymousPanel, SingleTouchPanel, Touchpad
from machine import daemon_pid, journal, run
from programs import wait_until

# Under emulation a pause can be much longer than was asked for, which must not make a hold.
PATIENT = {"hold_ms": 5000, "multi_tap_ms": 0}


def completed(client, count):
    return [client.until(phase="end")[-1] for _ in range(count)]


def summary(events):
    return [(e["type"], e["fingers"], e.get("direction"), round(e["x"], 3), round(e["y"], 3))
            for e in events if e["phase"] == "end"]


def analyze(path):
    lines = run("gesturectl", "analyze", "--json", path).stdout.splitlines()
    return [json.loads(line) for line in lines]


def open_nodes():
    return {os.path.realpath(link) for link in Path(f"/proc/{daemon_pid()}/fd").iterdir()}


def listing(client):
    return {device["name"]: device for device in client.devices()}


@pytest.fixture(scope="module", autouse=True)
def udev_rules():
    rules = {
        "Turned": 'ENV{LIBINPUT_CALIBRATION_MATRIX}="0 -1 1 1 0 0"',
        "Hidden": 'ENV{LIBINPUT_IGNORE_DEVICE}="1"',
        "Elsewhere": 'ENV{ID_SEAT}="seat1", ENV{LIBINPUT_IGNORE_DEVICE}="0"',
        "Locked": 'GROUP="root"',
    }
    path = Path("/etc/udev/rules.d/99-test.rules")
    path.write_text("".join(f'KERNEL=="event*", ATTRS{{name}}=="{name}", {effect}\n'
                            for name, effect in rules.items()))
    run("udevadm", "control", "--reload")
    yield
    path.unlink()
    run("udevadm", "control", "--reload")


@pytest.mark.parametrize("kind, protocol", [
    (Panel, "B"), (AnonymousPanel, "A"), (SingleTouchPanel, "single-touch")])
def test_each_protocol_gives_what_analyze_gives(kind, protocol, plug, connect, tmp_path):
    panel = kind(frame_ms=20).tap(60, 50).wait(200).swipe(100, 100, 0, -60)
    if kind is not SingleTouchPanel:
        panel.wait(200).swipe(200, 100, -60, 0, fingers=3).wait(200).pinch(150, 100, 30, 90)
    expected = summary(analyze(panel.save(tmp_path / "script.evemu")))
    assert len(expected) == (2 if kind is SingleTouchPanel else 4)

    device = plug(panel.description())
    client = connect().open_stream(gestures=PATIENT)
    device.play(panel)
    assert summary(completed(client, len(expected))) == expected
    assert listing(client)[panel.name]["protocol"] == protocol


@pytest.mark.parametrize("name", ["ntrig.diagonal", "atmel.four-finger-swipe"])
def test_real_recordings_give_what_analyze_gives(name, recordings, plug, connect):
    path = recordings / f"{name}.evemu"
    device = plug(path.read_text())
    client = connect().open_stream(gestures=PATIENT)
    device.play_recording(path)
    assert summary(completed(client, 1)) == summary(analyze(path))


def test_a_contact_that_replaces_another_in_its_slot_is_new(panel, screen, connect):
    client = connect().open_stream(types=["touch"])
    screen.play(panel.down((30, 20)).event(EV_ABS, TRACKING_ID, 99).frame({0: (270, 180)}).up())
    heard = client.until(phase="end") + client.until(phase="end")
    assert sorted((round(e["x"], 1), e["phase"]) for e in heard) == [
        (0.1, "begin"), (0.1, "end"), (0.9, "begin"), (0.9, "end")]


def test_orientation_follows_udev_and_then_the_configuration(plug, connect, configure):
    panel = Panel("Turned", frame_ms=20)
    device = plug(panel.description())
    client = connect().open_stream(gestures=PATIENT)
    device.play(panel.swipe(30, 50, 60, 0))
    [swipe] = completed(client, 1)
    assert (swipe["direction"], swipe["start_x"], swipe["start_y"], swipe["dy_mm"]) == (
        "down", pytest.approx(0.75), pytest.approx(0.1), pytest.approx(60))
    assert listing(client)["Turned"]["width_mm"] == 200

    configure({"devices": [{"match": {"name": "Turn*", "vendor": "1234"}, "rotation": 90}]})
    wait_until(lambda: listing(client)["Turned"]["rotation"] == 90, "the reload")
    device.play(panel.swipe(30, 50, 60, 0))
    assert completed(client, 1)[0]["direction"] == "left"


def test_only_touch_devices_that_are_not_ignored_are_opened(plug, connect):
    unwanted = [plug(description, expect_listed=False) for description in (
        hardware.PEN, hardware.GAMEPAD, hardware.KEYBOARD, Panel("Hidden").description())]
    wanted = plug(Panel("Elsewhere").description())
    client = connect().open_stream(touchpads=True)
    assert {d["name"]: d["seat"] for d in client.devices() if d["kind"] == "touchscreen"} == {
        "Elsewhere": "seat1"}
    assert open_nodes() & {device.node for device in (*unwanted, wanted)} == {wanted.node}


def test_a_panel_that_is_ignored_for_a_while_resumes_with_new_contacts(
        panel, screen, connect, configure):
    client = connect().open_stream(gestures=PATIENT)
    configure({"devices": [{"match": {"name": panel.name}, "ignore": True}]})
    wait_until(lambda: screen.node not in open_nodes(), "the node to be closed")
    assert panel.name not in listing(client)

    screen.play(panel.down((30, 20)))
    configure({})
    wait_until(lambda: panel.name in listing(client), "the panel")
    screen.play(panel.move({0: (30, 0)}, 60).up().wait(200).tap(60, 20))
    # The kernel does not send this tap's position, which is where the slot already was.
    assert summary(client.until(phase="end")) == [("tap", 1, None, 0.2, 0.1)]


def test_two_panels_are_independent_and_one_may_be_replugged(plug, connect):
    left, right = Panel("Left", frame_ms=20), Panel("Right", frame_ms=20)
    first, second = plug(left.description()), plug(right.description())
    client = connect().open_stream(gestures=PATIENT)
    first.play(left.down((100, 100)).move({0: (30, 0)}, 60))
    swipe = client.until(type="swipe", phase="begin")[-1]
    second.play(right.tap(150, 100))
    [tap] = completed(client, 1)
    assert (tap["type"], tap["fingers"]) == ("tap", 1) and tap["device"] != swipe["device"]

    first.unplug()
    assert client.until(phase="cancel")[-1]["id"] == swipe["id"]
    plug(hardware.PEN, expect_listed=False)
    again = plug(left.description())
    assert again.node != first.node
    again.play(Panel("Left").tap(30, 20))
    assert summary(completed(client, 1)) == [("tap", 1, None, 0.1, 0.1)]


def test_a_failed_open_is_reported_once_and_retried(plug, connect):
    def complaints():
        return [line for line in journal() if "Locked" in line and "Permission denied" in line]
    device = plug(Panel("Locked").description(), expect_listed=False)
    wait_until(complaints, "a complaint")
    client = connect()
    assert "Locked" not in listing(client)
    run("chgrp", "input", device.node)
    os.chmod(device.node, 0o660)
    wait_until(lambda: "Locked" in listing(client), "another try")
    assert len(complaints()) == 1


def test_a_touchpad_is_open_only_while_it_is_wanted(plug, connect):
    pad = Touchpad()
    device = plug(pad.description())
    client = connect().open_stream()
    listed = listing(client)[pad.name]
    assert (listed["kind"], listed["width_mm"]) == ("touchpad", pytest.approx(130, abs=1))
    assert device.node not in open_nodes()
    client.call("SetOptions", {"touchpads": True})
    assert device.node in open_nodes()
    client.close()
    wait_until(lambda: device.node not in open_nodes(), "the touchpad to be closed")


def test_touchpad_gestures_come_in_true_millimetres(plug, connect):
    pad = Touchpad(frame_ms=12)
    device = plug(pad.description())
    client = connect().open_stream(touchpads=True)

    def perform(script, kind):
        device.play(script)
        return client.until(type=kind, phase="end")[-1]

    # libinput keeps back the first millimetre or two, while it makes up its mind.
    swipe = perform(pad.swipe(35, 40, 60, 0, fingers=3, ms=600), "swipe")
    assert (swipe["fingers"], swipe["direction"]) == (3, "right") and "x" not in swipe
    assert 54 < swipe["dx_mm"] < 61
    scroll = perform(pad.swipe(65, 70, 0, -55, fingers=2, ms=600), "swipe")
    assert (scroll["fingers"], scroll["direction"]) == (2, "up")
    assert 49 < -scroll["dy_mm"] < 56
    assert 2.4 < perform(pad.pinch(65, 40, 30, 90, ms=600), "pinch")["scale"] < 3.1
    assert perform(pad.hold(65, 40, fingers=2, ms=900), "hold")["fingers"] == 2


@pytest.mark.parametrize("kind, fingers", [
    (Touchpad, 3), (AnonymousPanel, 2), (SingleTouchPanel, 1)])
def test_the_kernels_release_at_an_unplug_is_no_lift(kind, fingers, plug, connect):
    script = kind(frame_ms=12)
    device = plug(script.description())
    client = connect().open_stream(touchpads=True)
    device.play(script.row(35, 40, fingers).move(dict.fromkeys(range(fingers), (20, 0)), 200))
    begun = client.until(type="swipe", phase="begin")[-1]
    device.unplug()
    while (last := client.next())["phase"] == "update":
        pass
    assert (last["phase"], last["id"]) == ("cancel", begun["id"])


def test_record_writes_what_evemu_plays(panel, screen, plug, connect, start, tmp_path):
    path = tmp_path / "swipe.evemu"
    recorder = start("gesturectl", "record", path)
    recorder.said("Ctrl-C")
    screen.play(panel.swipe(200, 100, -60, 0, fingers=2))
    recorder.popen.send_signal(signal.SIGINT)
    assert recorder.wait() == 0
    assert stat.S_IMODE(path.stat().st_mode) == 0o600
    expected = [("swipe", 2, "left", 0.467, 0.5)]
    assert summary(analyze(path)) == expected

    copy = plug(path.read_text())
    client = connect().open_stream(gestures=PATIENT)
    copy.play_recording(path)
    assert summary(completed(client, 1)) == expected


def test_calibrate_prints_the_entry_that_puts_a_panel_right(
        panel, screen, connect, configure, start):
    calibrate = start("gesturectl", "calibrate")
    # Mounted with its axes swapped: a quarter turn and a mirror.
    for corner, place in [("top left", (9, 9)), ("top right", (9, 190)),
                          ("bottom right", (290, 190)), ("bottom left", (290, 9))]:
        calibrate.said(corner)
        screen.play(panel.tap(*place))
    configure({"devices": [json.loads(calibrate.line())]})

    client = connect().open_stream(gestures=PATIENT)
    wait_until(lambda: listing(client)[panel.name]["width_mm"] == 200, "the reload")
    screen.play(panel.tap(30, 150))
    assert summary(completed(client, 1)) == [("tap", 1, None, 0.75, 0.1)]


@pytest.mark.parametrize("kind", [SingleTouchPanel, AnonymousPanel])
@pytest.mark.parametrize("cause", ["reload", "hotplug"])
def test_a_lift_that_waits_in_the_kernel_outlives(cause, kind, plug, connect):
    script = kind(frame_ms=20)
    device = plug(script.description())
    client = connect().open_stream(gestures=PATIENT)
    device.play(script.down((30, 100)).move({0: (40, 0)}, 100))
    client.until(type="swipe", phase="begin")
    client.rest()

    os.kill(pid := daemon_pid(), signal.SIGSTOP)
    if cause == "reload":
        os.kill(pid, signal.SIGHUP)
    else:
        run("udevadm", "trigger", "--settle", device.node)
    device.play(script.wait(20).up())
    os.kill(pid, signal.SIGCONT)
    client.status()
    time.sleep(0.2)
    device.play(script.tap(270, 100))
    swipe, tap = completed(client, 2)
    assert (swipe["dx_mm"], tap["type"]) == (pytest.approx(40, abs=1), "tap")
