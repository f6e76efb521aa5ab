#!/usr/bin/python3 -B
"""Plays generated gestures through the real daemon on a private bus, into `gesturectl monitor`."""

import tempfile
from pathlib import Path

from fingers import Panel
from programs import Bus


def performance():
    panel = Panel(name="Demonstration Panel", frame_ms=40)
    panel.wait(300).tap(60, 50)
    panel.wait(600).tap(150, 100).wait(120).tap(151, 100)
    panel.wait(600).hold(240, 150, ms=700)
    panel.wait(500).swipe(3, 100, 90, 0, ms=120)
    panel.wait(500).swipe(150, 160, 0, -80, fingers=3, ms=160)
    return panel.wait(500).pinch(150, 100, 40, 100, ms=160)


def main():
    with tempfile.TemporaryDirectory() as folder, Bus(folder) as bus:
        bus.daemon("--replay", performance().save(Path(folder) / "demo.evemu"))
        print(f"$ gesturectl --session devices\n{bus.ctl('devices').stdout}")
        print("$ gesturectl --session monitor", flush=True)
        monitor = bus.start_ctl("monitor")
        line = ""
        while not {"pinch", "end"} <= set(line.split()):
            print(line := monitor.line(), flush=True)


if __name__ == "__main__":
    main()
