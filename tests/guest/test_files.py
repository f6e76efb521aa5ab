"""The files that `record` and `calibrate` write, with the real sudo, udev and a full disk."""

import json
import signal
from pathlib import Path

from analysis import outline
from hardware import SingleTouchPanel
from machine import CONFIG, as_user, run
from programs import wait_until


def test_a_recording_made_with_sudo_is_the_users(panel, screen, start):
    rule, path = Path("/etc/sudoers.d/record"), Path("/tmp/by-alice.evemu")
    rule.write_text("alice ALL=(root) NOPASSWD: /usr/bin/gesturectl record *\n")
    try:
        recorder = start(*as_user("alice", "sudo", "gesturectl", "record", path))
        recorder.said("Ctrl-C")
        screen.play(panel.swipe(200, 100, -60, 0))
        screen.unplug()
        assert recorder.wait() == 0
        assert "E: " in run(*as_user("alice", "cat", path)).stdout
        assert run(*as_user("bob", "cat", path), check=False).returncode == 1
    finally:
        rule.unlink()
        path.unlink(missing_ok=True)


def test_a_recording_on_a_full_disk_ends_on_a_whole_frame(panel, screen, start, tmp_path):
    run("mount", "-t", "tmpfs", "-o", "size=8k", "small", tmp_path)
    try:
        recorder = start("gesturectl", "record", tmp_path / "a.evemu")
        recorder.said("Ctrl-C")
        screen.play(panel.swipe(200, 100, -60, 0).wait(200).swipe(10, 10, 280, 180, ms=3000))
        recorder.said("No space left")
        assert recorder.wait() == 1
        last = (tmp_path / "a.evemu").read_text().splitlines(keepends=True)[-1]
        assert last.split()[2:4] == ["0000", "0000"] and last.endswith("\n")
        lines = run("gesturectl", "analyze", "--json", tmp_path / "a.evemu").stdout.splitlines()
        assert outline(map(json.loads, lines)) == ["swipe 1 left"]
    finally:
        recorder.popen.send_signal(signal.SIGKILL)
        recorder.wait()
        run("umount", tmp_path)


def test_calibrate_writes_the_entry_and_a_rule_that_udev_takes(plug, configure, connect, start):
    film = SingleTouchPanel('Film "7" [*]', frame_ms=20)
    screen = plug(film.description())
    configure({})
    CONFIG.write_text("// Ours\n{}\n")
    calibrate = start("gesturectl", "calibrate", "--write", "--size", "90x160")
    # A quarter turn, on four fifths of each range.
    for corner, place in [("top left", (33.6, 177.6)), ("top right", (33.6, 22.4)),
                          ("bottom right", (266.4, 22.4)), ("bottom left", (266.4, 177.6))]:
        calibrate.said(corner)
        screen.play(film.tap(*place))
    rules = Path("/etc/udev/rules.d/99-touchscreen.rules")
    rules.write_text(calibrate.line() + "\n")
    try:
        assert calibrate.wait() == 0 and CONFIG.read_text().startswith("// Ours\n")
        run("udevadm", "control", "--reload")
        run("udevadm", "trigger", "--settle", screen.node)
        assert "LIBINPUT_CALIBRATION_MATRIX=0 -1.25 1.125 1.25 0 -0.125\n" in run(
            "udevadm", "info", screen.node).stdout

        run("systemctl", "reload", "gestured")
        client = connect().open_stream(gestures={"hold_ms": 5000})
        wait_until(lambda: round(json.loads(run("gesturectl", "devices", "--json").stdout)[
            "width_mm"]) == 90, "the reload")
        screen.play(film.tap(90, 60))
        tap = client.until(phase="end")[-1]
        assert (round(tap["x"], 2), round(tap["y"], 2)) == (0.75, 0.25)
    finally:
        rules.unlink()
        run("udevadm", "control", "--reload")
