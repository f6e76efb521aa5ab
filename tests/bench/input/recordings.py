"""Times the verbs that read recordings, beside `wc -l`, which only finds the lines."""

import os
import random
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

from fingers import Panel
from programs import GESTURECTL, SOURCE

SIZE = 100_000_000
ROUNDS = 5
SAMPLES = SOURCE / "tests/support/samples"


def session():
    """Gestures of one to ten fingers at 200 Hz, as (microseconds, type, code, value)."""
    chance = random.Random(1)
    panel = Panel(frame_ms=5)
    for fingers in range(1, 11):
        panel.tap(chance.uniform(100, 200), chance.uniform(20, 180), fingers).wait(400)
        panel.swipe(150, 100, chance.uniform(-50, 50), 80, fingers, ms=700).wait(400)
        panel.pinch(150, 100, 30, chance.uniform(60, 120), ms=500).wait(400)
    rows = map(str.split, panel.take().splitlines())
    return [(round(float(stamp) * 1e6), int(kind, 16), int(code, 16), int(value))
            for _, stamp, kind, code, value in rows]


def evemu_line(seconds, micros, kind, code, value):
    return (f"E: {seconds}.{micros:06d} {kind:04x} {code:04x} {value:04d}"
            f"\t# EV_ABS / ABS_MT_POSITION_X    {value}\n")


def libinput_line(seconds, micros, kind, code, value):
    return (f"    - [{seconds:3}, {micros:6}, {kind:3}, {code:3}, {value:7}]"
            f" # EV_ABS / ABS_MT_POSITION_X    {value:6}\n")


def evtest_line(seconds, micros, kind, code, value):
    what = (f"type {kind} (EV_ABS), code {code} (ABS_MT_POSITION_X), value {value}" if kind
            else "-------------- SYN_REPORT ------------")
    return f"Event: time {seconds}.{micros:06d}, {what}\n"


def write_long(path, sample, first_event, line):
    """The sample's description, then the session again and again."""
    events = session()
    with path.open("w") as file:
        file.write((SAMPLES / sample).read_text().split(first_event)[0])
        origin = 1_700_000_000_000_000
        while file.tell() < SIZE:
            file.writelines(line(*divmod(origin + at, 1_000_000), *rest) for at, *rest in events)
            origin += events[-1][0] + 1_000_000
    return path


def seconds_for(command):
    started = time.perf_counter()
    subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
    return time.perf_counter() - started


def peak_megabytes(command):
    result = subprocess.run(["time", "--format=%M", *command], stdout=subprocess.DEVNULL,
                            stderr=subprocess.PIPE, check=True)
    return int(result.stderr) / 1000


def compare(cases):
    """Medians of interleaved rounds."""
    rounds = [[seconds_for(command) for command in cases.values()] for _ in range(ROUNDS)]
    for (name, command), times in zip(cases.items(), zip(*rounds)):
        seconds, size = statistics.median(times), os.path.getsize(command[-1])
        speed = f"{size / seconds / 1e6:5.0f} MB/s" if size >= SIZE else ""
        print(f"{name:34} {seconds * 1000:7.1f} ms {peak_megabytes(command):5.1f} MB peak {speed}")


def main(folder):
    evemu = write_long(folder / "evemu", "evemu-record.evemu", "E: 0.", evemu_line)
    libinput = write_long(folder / "libinput", "libinput-record.yml", "  - libinput", libinput_line)
    evtest = write_long(folder / "evtest", "evtest.log", "Event: time", evtest_line)
    analyze = [GESTURECTL, "analyze"]
    compare({
        "wc -l": ["wc", "-l", evemu],
        "analyze --json": [*analyze, "--json", evemu],
        "analyze --json, libinput record": [*analyze, "--json", libinput],
        "analyze --json, evtest": [*analyze, "--json", evtest],
        "analyze --json --touches": [*analyze, "--json", "--touches", evemu],
        "analyze": [*analyze, evemu],
        "analyze --explain": [*analyze, "--explain", evemu],
        "analyze --json --svg": [*analyze, "--json", "--svg", folder / "svg", evemu],
        "convert, evtest": [GESTURECTL, "convert", evtest],
        "analyze --json, a short file": [*analyze, "--json", SAMPLES / "evemu-record.evemu"],
        "check-config": [GESTURECTL, "check-config", folder / "config"],
    })


with tempfile.TemporaryDirectory() as scratch:
    (Path(scratch) / "config").write_text('{"devices": [{"match": {}, "rotation": 90}]}')
    main(Path(scratch))
