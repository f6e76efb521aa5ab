"""Trying a bindings file without running it: `bind --check` and `analyze --bindings`."""

import json
import subprocess

import pytest
from fingers import Panel
from programs import GESTURECTL


def ctl(*arguments):
    return subprocess.run([GESTURECTL, *arguments], capture_output=True, text=True)


@pytest.fixture
def save(tmp_path):
    def write(bindings, **keys):
        listed = [{"name": name, "on": on, "run": ["touch", str(tmp_path / "ran")]}
                  for name, on in bindings.items()] if isinstance(bindings, dict) else bindings
        (path := tmp_path / "bindings.json").write_text(json.dumps({"bindings": listed} | keys))
        return path
    yield write
    assert not (tmp_path / "ran").exists()


def fired(bindings, recording, *options):
    result = ctl("analyze", "--json", "--bindings", bindings, *options, recording)
    assert result.returncode == 0, result.stderr
    return [json.loads(line)["binding"] for line in result.stdout.splitlines()]


def test_the_table_shows_each_gesture(save):
    result = ctl("bind", "--check", save({
        "next": {"type": "swipe", "fingers": 3, "direction": "left"},
        "menu": {"type": "hold", "fingers": 1, "hold_ms": 3000},
        "blank": {"type": "idle", "seconds": 120}}))
    assert (result.returncode, result.stderr) == (0, "")
    assert [" ".join(line.split()) for line in result.stdout.splitlines()[1:]] == [
        "swipe, 3 fingers, left shortcuts next", "hold, 1 finger, 3000 ms positions menu",
        "idle, 120 s shortcuts blank"]


def test_every_binding_that_cannot_work_is_named(save):
    tap = {"type": "tap"}
    result = ctl("bind", "--check", save([
        {"on": tap, "run": ["swaymsg workspace next"]}, {"on": tap, "run": ["~/bin/x"]},
        {"on": tap, "run": ["no-such-program"]}, {"on": tap, "run": ["true"]},
        {"on": {"type": "swipe", "edge": "top", "direction": "up"}, "run": ["true"]}]))
    assert result.returncode == 1 and len(result.stdout.splitlines()) == 6
    for line, words in zip(result.stderr.splitlines(), [
            ("#1", "split"), ("#2", "expand"), ("#3", "not installed"), ("#5", "never fire")],
            strict=True):
        assert all(word in line for word in words)


def test_a_recording_shows_what_would_fire(save, tmp_path):
    panel = (Panel().swipe(150, 100, -60, 0, fingers=3).wait(11_000).tap(50, 50).wait(100)
             .tap(50, 50).wait(1000).hold(50, 50, ms=2500).wait(200).tap(50, 50))
    recording = panel.save(tmp_path / "panel.evemu")
    bindings = save({
        "turned": {"type": "swipe", "fingers": 3, "direction": "right"},
        "single": {"type": "tap", "count": 1}, "double": {"type": "tap", "count": 2},
        "long": {"type": "hold", "hold_ms": 2000}, "longer": {"type": "hold", "hold_ms": 3000},
        "dim": {"type": "idle", "seconds": 5}, "blank": {"type": "idle", "seconds": 10},
        "off": {"type": "idle", "seconds": 20}, "wake": {"type": "active"}}, rotation=180)
    assert fired(bindings, recording) == [
        "wake", "turned", "dim", "blank", "wake", "double", "long", "single"]
    assert fired(bindings, recording, "--shortcuts") == ["wake", "turned", "dim", "blank", "wake"]
    lines = ctl("analyze", "--bindings", bindings, recording).stdout.splitlines()
    assert len(lines) == 8 and '"turned"' in lines[1] and "3 fingers" in lines[1]


def test_a_key_press_that_slides_opens_no_launcher(save, tmp_path):
    panel = Panel().swipe(150, 198, 0, -3.5, ms=500).wait(500).swipe(150, 198, 0, -9, ms=100)
    bindings = save({"launcher": {"type": "swipe", "edge": "bottom"},
                     "nudge": {"type": "swipe", "min_distance_mm": 8}})
    assert fired(bindings, panel.save(tmp_path / "panel.evemu")) == ["nudge"]


EVERY_SHORTCUT = {
    json.dumps(on): on for fingers in (2, 3, 4, 5) for on in [
        *({"type": "swipe", "fingers": fingers, "direction": way}
          for way in ("left", "right", "up", "down")),
        *({"type": "pinch", "fingers": fingers, "pinch": way} for way in ("in", "out")),
        {"type": "pinch", "fingers": fingers, "twist": "clockwise"},
        {"type": "hold", "fingers": fingers}, {"type": "hold", "fingers": fingers, "hold_ms": 900},
        *({"type": "tap", "fingers": fingers + 1, "count": count} for count in (1, 2)),
        {"type": "swipe", "edge": ("left", "right", "top", "bottom")[fingers - 2]}]}


def test_resting_fingers_fire_no_swipe(save, recordings):
    bindings = save({"swipe": {"type": "swipe"}, "pinch": {"type": "pinch"}})
    for name in ("atmel", "ntrig"):
        assert fired(bindings, recordings / f"{name}.two-fingers-rest.evemu") == []


def test_real_hands_fire_the_same_bindings_with_and_without_positions(save, recordings):
    bindings = save(EVERY_SHORTCUT)
    total = 0
    for recording in [*recordings.glob("*.evemu"), *recordings.parent.glob("cases/*.evemu")]:
        names = sorted(fired(bindings, recording))
        assert names == sorted(fired(bindings, recording, "--shortcuts")), recording.name
        total += len(names)
    assert total > 10
