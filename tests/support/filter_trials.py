"""Real people's touches through the filter's arbiter, with a claim on three fingers.

Run it to print the figures in docs/performance.md.
"""

import collections
import gzip
import json
import math
import tempfile
from pathlib import Path

from analysis import gesturectl
from fingers import UNITS_PER_MM, Panel
from programs import PEOPLE, RECORDINGS

BINDINGS = {"bindings": [{"on": {"type": "tap", "fingers": 3}, "consume": True, "run": ["true"]}]}
EPISODE_MS = 100_000
HEARD = {"forwarded", "released"}


def rulings(recording, hold_back_ms=None):
    settings = {} if hold_back_ms is None else {"hold_back_ms": hold_back_ms}
    with tempfile.TemporaryDirectory() as folder:
        bindings, config = Path(folder, "bindings"), Path(folder, "config")
        bindings.write_text(json.dumps(BINDINGS))
        config.write_text(json.dumps({"devices": [{"match": {}, "filter": settings}]}))
        result = gesturectl("analyze", "--explain", "--json", "--bindings", bindings, "--config",
                            config, "-", input=recording)
    assert result.returncode == 0, result.stderr
    return [line for line in map(json.loads, result.stdout.splitlines())
            if line["type"] == "filter"]


def episodes():
    with gzip.open(PEOPLE / "touches.jsonl.gz") as file:
        return [json.loads(line) for line in file]


def rulings_by_episode(chosen, hold_back_ms=None):
    """With `ms` from the episode's first landing."""
    panel = Panel(size=(400, 400), slots=32)
    for number, episode in enumerate(chosen):
        frames = collections.defaultdict(dict)
        for slot, contact in enumerate(episode["contacts"]):
            for ms, x, y in contact[:-1]:
                frames[ms][slot] = (x, y)
            frames[lift_ms(contact)][slot] = None
        for ms in sorted(frames):
            panel.now_ms = number * EPISODE_MS + ms
            panel.frame(frames[ms])
    result = [[] for _ in chosen]
    for ruling in rulings(panel.text(), hold_back_ms):
        number, microseconds = divmod(ruling["time_us"], EPISODE_MS * 1000)
        result[number].append(ruling | {"ms": microseconds / 1000})
    return result


def lift_ms(contact):
    return max(contact[-1][0], contact[-2][0] + 1)


def slide_ms(contact, slop_mm=2.5):
    """When it passed the slop, as the panel's units have it."""
    def place(sample):
        return [round(mm * UNITS_PER_MM) / UNITS_PER_MM for mm in sample[1:]]
    # Of samples with one time, only the last makes the frame.
    samples = list({sample[0]: sample for sample in contact[:-1]}.values())
    return next((sample[0] for sample in samples
                 if math.dist(place(sample), place(samples[0])) > slop_mm + 1e-9), math.inf)


def landings_of_three(touches):
    """Of a recording's rulings: for each hand that was claimed, whether a touch leaked."""
    hands = []
    last_us = -math.inf
    for ruling in touches:
        if ruling["verdict"] in ("swallowed", "retracted") and ruling["cause"] != "palm":
            if ruling["time_us"] - last_us > 150_000 and sum(
                    other["time_us"] == ruling["time_us"] for other in touches) >= 3:
                hands.append(False)
            if hands:
                hands[-1] |= ruling["verdict"] == "retracted"
            last_us = ruling["time_us"]
    return hands


def leaks(hold_back_ms=None):
    """(landings of three or more fingers, those of which the desktop heard a touch), by source."""
    hands = [episode for episode in episodes() if episode["meant"] == "tap5"]
    people = [any(ruling["verdict"] in HEARD for ruling in episode)
              for episode in rulings_by_episode(hands, hold_back_ms)]
    recorded = [leaked for path in sorted(RECORDINGS.glob("*.evemu")) for leaked in
                landings_of_three(rulings(path.read_text(errors="replace"), hold_back_ms))]
    return {"people": (len(people), sum(people)), "recordings": (len(recorded), sum(recorded))}


if __name__ == "__main__":
    if not PEOPLE.is_dir():
        print("no real touches; GESTURED_PEOPLE names their folder")
        raise SystemExit(77)
    for milliseconds in 0, 20, 30, 50, 80, 100, 150:
        print(f"hold_back_ms {milliseconds:3}:", ", ".join(
            f"{source} {leaked} of {count}"
            for source, (count, leaked) in leaks(milliseconds).items()), "leak a touch")
