"""Replay in a game's own process, and prediction, on real people's input."""

import bisect
import gzip
import json
import math

import pytest
from fingers import Panel
from installed import output_of
from programs import BUILD, GESTURECTL, PEOPLE, RECORDINGS, SOURCE

REPLAYER = BUILD / "tests/unit/library/replayer"


def analysed(path):
    events = map(json.loads, output_of(GESTURECTL, "analyze", "--json", path).splitlines())
    return [f"{e['type']} {e['phase']} {e['fingers']} {e['duration_us']}" for e in events]


def without_last_duration(lines):
    """At a file's end, gesturectl cuts short the wait for a finger that may have dropped out."""
    return [*lines[:-1], *(line.rsplit(" ", 1)[0] for line in lines[-1:])]


def test_it_reads_each_format_as_gesturectl_does(tmp_path):
    made = Panel().tap(50, 50).wait(500).hold(90, 90).wait(500).pinch(150, 100, 40, 120).wait(500)
    samples = SOURCE / "tests/support/samples"
    for path in [made.save(tmp_path / "made.evemu"), *samples.iterdir()]:
        assert output_of(REPLAYER, path).splitlines() == analysed(path) != [], path


def test_a_faulty_panel_gives_the_gestures_that_the_daemon_gives():
    paths = sorted([*RECORDINGS.parent.glob("cases/*.evemu"), *RECORDINGS.glob("*.evemu")])
    if not paths:
        pytest.skip("no real recordings")
    for path in paths:
        replayed = output_of(REPLAYER, path).splitlines()
        assert without_last_duration(replayed) == without_last_duration(analysed(path)), path


def position_at(drag, ms):
    after = bisect.bisect_left(drag, [ms])
    (t0, x0, y0), (t1, x1, y1) = drag[after - 1], drag[after]
    share = (ms - t0) / (t1 - t0)
    return x0 + share * (x1 - x0), y0 + share * (y1 - y0)


def test_prediction_has_under_a_quarter_of_the_error_on_real_drags():
    people = PEOPLE / "touches.jsonl.gz"
    if not people.exists():
        pytest.skip("no real people's touches")
    drags = [episode["contacts"][0] for episode in map(json.loads, gzip.open(people))
             if (episode["set"], episode["meant"]) == ("ipad", "swipe1")]
    text = "".join("".join(f"{t} {x} {y}\n" for t, x, y in drag) + "end\n" for drag in drags)
    guesses = iter(output_of(REPLAYER, input=text).splitlines())
    errors, lags = [], []
    for drag in drags:
        for (ms, *now), guess in zip(drag, guesses):
            if ms + 16 <= drag[-1][0]:
                later = position_at(drag, ms + 16)
                errors.append(math.dist(map(float, guess.split()), later))
                lags.append(math.dist(now, later))
    print(f"{len(drags)} drags: {sum(errors) / len(errors):.2f} mm against "
          f"{sum(lags) / len(lags):.2f} mm")
    assert sum(errors) < sum(lags) / 4
