"""Real fingers on real hardware, through the real gesturectl."""

import json

import pytest
from analysis import analyze, assert_well_formed, completed, gesturectl, outline


def fits(gesture, wanted):
    return all(value[0] <= gesture.get(key, float("nan")) <= value[1] if isinstance(value, list)
               else gesture.get(key) == value for key, value in wanted.items())


def test_every_recording_gives_its_expected_result(recordings):
    expected = json.loads((recordings / "expected.json").read_text())
    assert expected
    wrong = {}
    for name, entry in expected.items():
        events = analyze(recordings / name, "--touches")
        assert_well_formed(events)
        contacts = sum(e["type"] == "touch" and e["phase"] == "begin" for e in events)
        gestures, wanted = completed(events), entry.get("gestures")
        if contacts != entry["contacts"] or wanted is not None and not (
                len(gestures) == len(wanted) and all(map(fits, gestures, wanted))):
            wrong[name] = (contacts, outline(events))
    assert not wrong


def test_converting_a_recording_keeps_its_events(recordings, tmp_path):
    for name in ("ntrig.diagonal.evemu", "dell-canvas.session.evemu", "other/evtest-log.txt"):
        converted = tmp_path / name.replace("/", "-")
        assert gesturectl("convert", recordings / name, converted).returncode == 0
        assert analyze(converted, "--touches") == analyze(recordings / name, "--touches")


def test_a_panel_mounted_upside_down_is_turned(recordings):
    config = {"devices": [{"match": {"name": "EP0430*"}, "rotation": 180}]}
    events = analyze(recordings / "ep0430.two-finger-swipe.evemu", config=config)
    assert outline(events) == ["swipe 2 down"]


def test_an_evtest_log_is_read(recordings):
    assert outline(analyze(recordings / "other/evtest-log.txt")) == ["hold 2"]


@pytest.mark.parametrize("name, nature", [
    ("evtest-log.txt", "a touchpad"), ("touchpad.evemu", "a touchpad"), ("pen.evemu", "a pen")])
def test_what_is_like_a_touchscreen_is_read_with_a_note(recordings, name, nature):
    assert f"is {nature}" in gesturectl("analyze", recordings / "other" / name).stderr
    events = analyze(recordings / "other" / name, "--touches")
    assert events
    assert_well_formed(events)


@pytest.mark.parametrize("name, cause", [
    ("mouse.evemu", "is a mouse"),
    ("gamepad-with-multitouch-axes.desc", "is a gamepad"),
    ("events-without-description.evemu", "description is missing"),
])
def test_what_is_not_is_refused(recordings, name, cause):
    result = gesturectl("analyze", recordings / "other" / name)
    assert (result.returncode, result.stdout) == (1, "")
    [message] = result.stderr.splitlines()
    assert f"{name}:" in message and cause in message
