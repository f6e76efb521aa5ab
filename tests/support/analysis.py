"""Runs `gesturectl analyze` and sums up its events."""

import json
import subprocess

from programs import GESTURECTL, PATIENCE


def gesturectl(*arguments, **options):
    """For the verbs that need no bus."""
    return subprocess.run([str(word) for word in (GESTURECTL, *arguments)], capture_output=True,
                          text=True, timeout=PATIENCE, **options)


def analyze(path, *flags, config=None):
    """The events of a recording, with `config` and not this machine's."""
    result = gesturectl("analyze", "--json", "--config", "-", *flags, path,
                        input=json.dumps(config or {}))
    assert result.returncode == 0, result.stderr
    return [json.loads(line) for line in result.stdout.splitlines()]


def completed(events):
    return [event for event in events if event["phase"] == "end" and event["type"] != "touch"]


def outline(events):
    """The gestures that reached their end, such as "swipe 2 left"."""
    return [" ".join(str(event[key]) for key in ("type", "fingers", "direction") if key in event)
            for event in completed(events)]


def assert_well_formed(events):
    """Every begin is closed exactly once, on the screen, and time never runs backwards."""
    still_open = set()
    for event in events:
        if event["phase"] == "begin":
            assert event["id"] not in still_open
            still_open.add(event["id"])
        elif event["type"] != "tap":
            assert event["id"] in still_open
            if event["phase"] != "update":
                still_open.remove(event["id"])
        assert 0 <= event["x"] <= 1 and 0 <= event["y"] <= 1
    assert not still_open
    times = [event["time_us"] for event in events]
    assert times == sorted(times)
