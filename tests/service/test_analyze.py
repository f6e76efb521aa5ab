"""What `analyze` makes of odd hardware, and the cases behind bug reports against similar tools."""

import json
import os
import pty
import subprocess
from xml.etree import ElementTree

import pytest
from analysis import analyze, assert_well_formed, completed, gesturectl, outline
from fingers import BTN_TOUCH, EV_ABS, EV_KEY, EV_SYN, SLOT, TOOL, TRACKING_ID, X, Y, Panel
from hardware import ABS_X, ABS_Y, SYN_DROPPED, AnonymousPanel, SingleTouchPanel, describe
from programs import GESTURECTL, Process
from pytest import approx

FRAME_MS = 1000 / 60
PALM = 2


@pytest.fixture
def panel():
    return Panel(frame_ms=FRAME_MS)


@pytest.fixture
def play(tmp_path):
    def run(script, *flags, config=None):
        path = tmp_path / "script.evemu"
        path.write_text(script if isinstance(script, str) else script.text())
        events = analyze(path, *flags, config=config)
        assert_well_formed(events)
        return events
    return run


def report(panel, *changes):
    for code, value in changes:
        panel.event(EV_ABS, code, value)
    return panel.event(EV_SYN, 0, 0)


def for_every_device(**entry):
    return {"devices": [{"match": {}} | entry]}


@pytest.mark.parametrize("start, travel", [((70, 50), (25, 0)), ((40, 80), (0, 25))])
def test_a_pinch_about_a_still_finger(panel, play, start, travel):
    events = play(panel.down((40, 50), start).move({1: travel}, 300).wait(FRAME_MS).up())
    assert {event["type"] for event in events} == {"pinch"}
    assert [event["scale"] for event in completed(events)] == [approx(55 / 30, abs=0.01)]


def test_a_palm_does_not_spoil_the_next_tap(panel, play):
    report(panel.down((100, 100)).wait(80), (TOOL, PALM))
    events = play(panel.wait(1000).tap(200, 100).wait(100).up())
    assert outline(events) == ["tap 1"] and len(events) == 1


def test_any_tracking_id_is_a_contact_and_a_slot_keeps_its_place(panel, play):
    for number, place in [(812, [(X, 300), (Y, 200)]), (65535, [(X, 1500), (Y, 500)]), (0, [])]:
        report(report(panel.wait(500), (TRACKING_ID, number), *place).wait(50), (TRACKING_ID, -1))
    assert [(e["type"], e["x"], e["y"]) for e in play(panel)] == [
        ("tap", 0.1, 0.1), ("tap", 0.5, 0.25), ("tap", 0.5, 0.25)]


def test_three_silent_fingers_are_one_hold(panel, play):
    events = play(panel.row(150, 100, 3).wait(900).up(0).wait(15).up(1).wait(15).up(2))
    assert [(e["type"], e["fingers"], e["phase"]) for e in events] == [
        ("hold", 3, "begin"), ("hold", 3, "end")]


def test_a_flick_from_the_edge(panel, play):
    [swipe] = completed(play(panel.swipe(6, 100, 30, 0, ms=3 * FRAME_MS)))
    assert (swipe["edge"], swipe["vx_mm_s"]) == ("left", approx(600, rel=0.05))


def test_a_drag_after_resting_at_the_edge_has_no_edge(panel, play):
    [swipe] = completed(play(panel.down((6, 100)).wait(350).move({0: (30, 0)}, 50).wait(10).up()))
    assert (swipe["direction"], swipe["edge"]) == ("right", "none")


def test_the_multitouch_axes_have_their_own_ranges(panel, play):
    axes = {ABS_X: (0, 65535, 0), ABS_Y: (0, 65535, 0), SLOT: (0, 9, 0), X: (0, 799, 0),
            Y: (0, 479, 0), TRACKING_ID: (0, 65535, 0)}
    [tap] = play(describe("Panel", axes) + panel.tap(40, 24).take())
    assert (tap["x"], tap["y"]) == (0.5, 0.5)


def test_a_drag_that_stops_ends_with_no_velocity(panel, play):
    [swipe] = completed(play(panel.down((50, 100)).move({0: (60, 0)}, 200).wait(200).up()))
    assert (swipe["vx_mm_s"], swipe["vy_mm_s"]) == (0, 0)


def test_a_finger_that_stays_after_a_pinch_may_drag(panel, play):
    panel.down((120, 100), (150, 100)).move({0: (-20, 0), 1: (20, 0)}, 200).wait(FRAME_MS).up(1)
    events = play(panel.wait(300).move({0: (0, 40)}, 200).wait(FRAME_MS).up())
    assert outline(events) == ["pinch 2", "swipe 1 down"]


@pytest.mark.parametrize("kind, fingers", [(AnonymousPanel, 3), (SingleTouchPanel, 1)])
def test_other_protocols_give_the_same_gestures(play, kind, fingers):
    def gestures(script):
        script.tap(0, 0).wait(500).swipe(150, 100, -60, 10, fingers).wait(500).hold(90, 90, fingers)
        return [(e["type"], e["phase"], e["fingers"], e["x"], e["y"]) for e in play(script)]
    assert gestures(kind()) == gestures(Panel())


@pytest.mark.parametrize("kind", [Panel, AnonymousPanel, SingleTouchPanel])
def test_an_overflow_cancels_and_leaves_no_phantom(play, kind):
    script = kind().down((50, 100)).move({0: (30, 0)}, 100).event(EV_SYN, SYN_DROPPED, 0)
    events = play(script.move({0: (1, 0)}, 30).wait(10).up().wait(500).tap(150, 50))
    assert [(e["type"], e["phase"]) for e in events if e["phase"] != "update"] == [
        ("swipe", "begin"), ("swipe", "cancel"), ("tap", "end")]


@pytest.mark.parametrize("kind", [AnonymousPanel, SingleTouchPanel])
def test_the_kernels_release_at_an_unplug_is_no_tap(play, kind):
    script = kind().down((50, 100)).wait(50).event(EV_KEY, BTN_TOUCH, 0).event(EV_SYN, 0, 1)
    assert [(e["type"], e["phase"]) for e in play(script, "--touches")] == [
        ("touch", "begin"), ("touch", "cancel")]


def test_a_coordinate_that_arrives_late_is_not_movement(panel, play):
    report(panel, (TRACKING_ID, 1), (X, 300))
    report(panel.wait(20), (Y, 100))
    [tap] = play(report(panel.wait(20), (TRACKING_ID, -1)))
    assert (tap["type"], tap["x"], tap["y"]) == ("tap", 0.1, 0.05)


def test_the_end_of_a_recording_cancels(panel, play):
    events = play(panel.down((50, 100)).move({0: (30, 0)}, 100))
    assert (events[-1]["phase"], events[-1]["time_us"]) == ("cancel", 100_000)


@pytest.mark.parametrize("entry, start, edge, travel", [
    ({"rotation": 90}, (0.75, 0.01), "top", (0, 60)),
    ({"rotation": 180}, (0.99, 0.75), "right", (-60, 0)),
    ({"rotation": 270}, (0.25, 0.99), "bottom", (0, -60)),
    ({"calibration": [-1, 0, 1, 0, 1, 0]}, (0.99, 0.25), "right", (-60, 0)),
    ({"calibration": [-1, 0, 1, 0, 1, 0], "rotation": 90}, (0.75, 0.99), "bottom", (0, -60)),
    ({"calibration": [0.5, 0, 0, 0, 1, 0]}, (0.005, 0.25), "left", (60, 0)),
    ({"size_mm": [600, 100], "rotation": 90}, (0.75, 0.01), "top", (0, 120)),
])
def test_everything_follows_the_viewer(panel, play, entry, start, edge, travel):
    [swipe] = completed(play(panel.swipe(3, 50, 60, 0), config=for_every_device(**entry)))
    assert (swipe["start_x"], swipe["start_y"]) == approx(start)
    assert (swipe["dx_mm"], swipe["dy_mm"]) == approx(travel)
    assert swipe["edge"] == edge


def test_a_mirror_reverses_a_twist(panel, play):
    panel.down((130, 100), (170, 100)).move({0: (0, -20), 1: (0, 20)}, 200).wait(10).up()
    angles = [completed(play(panel, config=config))[0]["angle_deg"]
              for config in ({}, for_every_device(calibration=[-1, 0, 1, 0, 1, 0]))]
    assert angles == approx([45, -45], abs=0.1)


def test_a_device_has_its_own_thresholds_and_may_be_ignored(panel, play):
    panel.swipe(50, 50, 6, 0)
    config = {"gestures": {"slop_mm": 20}, "devices": [
        {"match": {"name": "Test*"}, "gestures": {"slop_mm": 3}},
        {"match": {"name": "Test*", "product": "ffff"}, "ignore": True}]}
    assert outline(play(panel, config=config)) == ["swipe 1 right"]
    assert outline(play(panel, config={"gestures": config["gestures"]})) == ["tap 1"]
    assert play(panel, config=for_every_device(ignore=True)) == []


def test_explain_puts_the_measurement_beside_the_threshold(panel):
    text = panel.down((50, 50)).wait(20).frame({0: (53.1, 50)}).wait(20).up().text()
    people = gesturectl("analyze", "--explain", "-", input=text).stdout
    assert "300 x 200 mm (kernel)" in people
    assert "touch 1: swipe: moved 3.1 mm, slop_mm is 2.5" in people
    lines = gesturectl("analyze", "--explain", "--json", "-", input=text).stdout.splitlines()
    assert json.loads(lines[0]) == {
        "type": "decision", "time_us": 20000, "verdict": "swipe", "touches": [1], "evidence": [
            {"what": "moved", "value": 3.1, "unit": "mm", "setting": "slop_mm", "limit": 2.5}]}


def test_a_name_stays_text_in_the_picture_and_on_the_terminal(tmp_path):
    script = Panel('</text><script>&"\x1b[2J').tap(30, 30).wait(500).pinch(150, 100, 30, 90)
    picture = tmp_path / "picture.svg"
    result = gesturectl("analyze", "--explain", "--svg", picture, "-", input=script.text())
    assert "\x1b" not in result.stdout + result.stderr
    root = ElementTree.parse(picture).getroot()
    tags = [element.tag.split("}")[1] for element in root.iter()]
    assert tags.count("polyline") == 3 and "script" not in tags
    words = " ".join(root.itertext())
    assert '</text><script>&"' in words and "scale 3.00" in words


def test_a_stream_is_analysed_as_it_arrives(panel):
    process = Process([GESTURECTL, "analyze", "--json", "-"])
    process.write(panel.tap(30, 20).text())
    assert json.loads(process.line())["type"] == "tap"
    process.popen.stdin.close()
    assert process.wait() == 0


def test_a_long_file_shows_progress_on_a_terminal(panel, tmp_path):
    path = panel.swipe(10, 10, 280, 180, ms=150_000).save(tmp_path / "long.evemu")
    ours, theirs = pty.openpty()
    with subprocess.Popen([GESTURECTL, "analyze", path], stdout=subprocess.PIPE,
                          stderr=theirs) as process:
        # Holding up its output makes the file take long.
        process.stdout.read(1)
        with pytest.raises(subprocess.TimeoutExpired):
            process.wait(0.2)
        process.stdout.read()
    os.close(theirs)
    shown = os.read(ours, 4096).decode()
    os.close(ours)
    assert "% of" in shown and shown.endswith(" \r")
