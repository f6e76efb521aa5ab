"""`gesturectl calibrate`, on panels that are turned, mirrored or wrong about their ranges."""

import json
import os
import stat

import pytest
from analysis import analyze, completed, gesturectl
from fingers import SLOT, TRACKING_ID, X, Y, Panel
from hardware import ABS_X, ABS_Y, SingleTouchPanel, describe
from pytest import approx


def touching(corners, name="Test Touchscreen"):
    script = Panel(name)
    for corner in corners:
        script.tap(*corner).wait(60)
    return script


CORNERS = [(6, 4), (294, 4), (294, 196), (6, 196)]


@pytest.mark.parametrize("mirrored", [False, True])
@pytest.mark.parametrize("turns", range(4))
def test_calibrate_puts_every_mounting_right(turns, mirrored, tmp_path):
    corners = (CORNERS[turns:] + CORNERS[:turns])[::-1 if mirrored else 1]
    path = touching(corners, 'Odd [*] "name" \\').save(tmp_path / "corners.evemu")
    result = gesturectl("calibrate", "--from", path, "--size", "160x90")
    assert "bottom left" in result.stderr
    found = json.loads(result.stdout)
    assert ("calibration" in found) == mirrored
    assert [(tap["x"], tap["y"]) for tap in analyze(path, config={"devices": [found]})] == [
        (0.02, 0.02), (0.98, 0.02), (0.98, 0.98), (0.02, 0.98)]
    explained = gesturectl("analyze", "--explain", "--config", "-", path,
                           input=json.dumps({"devices": [found]}))
    assert "160 x 90 mm (configuration)" in explained.stdout


@pytest.mark.parametrize("corners, cause", [
    (CORNERS[:3], "before the fourth corner"),
    ([CORNERS[i] for i in (0, 2, 1, 3)], "not in four corners"),
])
def test_calibrate_refuses_touches_that_make_no_sense(corners, cause):
    result = gesturectl("calibrate", "--from", "-", input=touching(corners).text())
    assert (result.returncode, result.stdout) == (1, "") and cause in result.stderr


def film(left, right, top, bottom, script=None):
    """Presses 1.5% inside each corner of a picture, then one at (0.25, 0.5), in raw units."""
    script = script or SingleTouchPanel()
    for x, y in [(0.015, 0.015), (0.985, 0.015), (0.985, 0.985), (0.015, 0.985), (0.25, 0.5)]:
        script.tap((left + x * (right - left)) / 10, (top + y * (bottom - top)) / 10).wait(900)
    return script.take()


def single_touch(most):
    return describe("Film", {ABS_X: (0, most, 0), ABS_Y: (0, most, 0)})


def multitouch(width, height):
    return describe("Glass", {SLOT: (0, 9, 0), X: (0, width - 1, 0), Y: (0, height - 1, 0),
                              TRACKING_ID: (0, 65535, 0)})


def calibrated(tmp_path, text, *flags):
    """The entry, the size of the screen with it, and where the last tap then is."""
    path = tmp_path / "touches.evemu"
    path.write_text(text)
    entry = json.loads(gesturectl("calibrate", "--json", "--from", path, *flags).stdout)
    config = {"devices": [entry]}
    heading = gesturectl("analyze", "--explain", "--config", "-", path, input=json.dumps(config))
    tap = completed(analyze(path, config=config))[-1]
    return entry, heading.stdout.splitlines()[0], (tap["x"], tap["y"])


@pytest.mark.parametrize("text", [
    single_touch(4095) + film(240, 3900, 240, 3900),
    single_touch(4095) + film(3950, 150, 400, 3700),
    single_touch(1023) + film(40, 1000, 960, 90),
    single_touch(32767) + film(0, 4095, 0, 4095),
    single_touch(1023) + film(200, 3900, 200, 3900),
    multitouch(1024, 600) + film(0, 800, 0, 480, Panel()),
    multitouch(800, 480) + film(0, 1024, 0, 600, Panel()),
], ids=range(7))
def test_calibrate_corrects_scale_and_offset(text, tmp_path):
    _, heading, place = calibrated(tmp_path, text, "--size", "154x86")
    assert place == approx((0.25, 0.5), abs=0.003) and "154 x 86 mm" in heading


def test_exchanged_ranges_are_put_exactly_right(tmp_path):
    entry, heading, _ = calibrated(tmp_path, multitouch(800, 480) + film(9, 470, 9, 790, Panel()))
    assert entry["calibration"] == approx([800 / 480, 0, 0, 0, 480 / 800, 0])
    assert "102 x 170 mm" in heading


def test_a_fingertip_does_not_bend_a_panel_that_is_right(tmp_path):
    entry, _, _ = calibrated(tmp_path, multitouch(800, 480) + film(20, 780, 22, 460, Panel()))
    assert "calibration" not in entry


def test_wild_samples_and_bounces_do_not_move_a_corner(tmp_path):
    script = SingleTouchPanel()
    for x, y in [(30, 30), (380, 30), (380, 380), (30, 380)]:
        script.down((x, 409)).wait(10).frame({0: (x, y)}).wait(90).frame({0: (x + 9, y - 28)})
        script.wait(10).up().wait(30).tap(x + 50, y, ms=20).wait(900)
    clean = SingleTouchPanel()
    for corner in [(30, 30), (380, 30), (380, 380), (30, 380)]:
        clean.tap(*corner).wait(900)
    entries = [gesturectl("calibrate", "--from", "-", input=single_touch(4095) + each.take()).stdout
               for each in (script, clean)]
    assert entries[0] == entries[1] != ""


TURNED = CORNERS[1:] + CORNERS[:1]


def write(config, script, *flags):
    return gesturectl("calibrate", "--write", "--config", config, "--from", "-", *flags,
                      input=script)


@pytest.mark.parametrize("text", [
    "{}",
    '// Ours\r\n{\r\n\t"trusted_users": ["root"] // Kiosk\r\n}\r\n',
    '\ufeff{"devices": [ /* None */ ], "gestures": {"slop_mm": 4}}',
    '{"devices": [\n  {"match": {}, "calibration": [-1, 0, 1, 0, 1, 0]} // All\n]}',
    '{"devices": [{"match": {"name": "Test Touchscreen"}, "rotation": 180 // Why\n'
    ', "gestures": {"slop_mm": 4}}, {"match": {"name": "Other"}}]}',
])
def test_write_keeps_the_rest_of_the_configuration(text, tmp_path):
    config, script = tmp_path / "config.json", touching(TURNED).text()
    config.write_bytes(text.encode())
    assert write(config, script).returncode == 0
    written = config.read_bytes().decode()
    rest = iter(written)
    assert all(character in rest for character in text.replace("180", ""))
    assert ("\r" in text) == ("\n" not in written.replace("\r\n", "")) or "\n" not in written
    taps = gesturectl("analyze", "--json", "--config", config, "-", input=script).stdout
    assert [(tap["x"], tap["y"]) for tap in map(json.loads, taps.splitlines())] == [
        (0.02, 0.02), (0.98, 0.02), (0.98, 0.98), (0.02, 0.98)]
    assert write(config, script).returncode == 0 and config.read_bytes().decode() == written


def test_write_keeps_a_size_that_was_measured(tmp_path):
    config = tmp_path / "config.json"
    config.write_text('{"devices": [{"match": {}, "size_mm": [154, 86]}]}')
    script = single_touch(4095) + film(240, 3900, 240, 3900)
    for _ in range(2):
        assert write(config, script).returncode == 0
        explained = gesturectl("analyze", "--explain", "--config", config, "-", input=script)
        assert "154 x 86 mm" in explained.stdout


def test_write_makes_a_file_that_the_daemon_can_read_and_prints_the_rule(tmp_path):
    config = tmp_path / "new/config.json"
    mask = os.umask(0o077)
    result = write(config, touching(TURNED, 'A "b"|*').text())
    os.umask(mask)
    assert [stat.S_IMODE(path.stat().st_mode) for path in (config.parent, config)] == [0o755, 0o644]
    assert result.stdout == ('KERNEL=="event*", ENV{ID_INPUT_TOUCHSCREEN}=="1", '
                             'ATTRS{name}=="A ?b???", '
                             'ENV{LIBINPUT_CALIBRATION_MATRIX}="0 1 0 -1 0 1"\n')
    # With the rule in place, the entry must not turn the panel a second time.
    assert json.loads(config.read_text())["devices"][0]["calibration"] == [1, 0, 0, 0, 1, 0]


def test_write_changes_nothing_if_it_fails(tmp_path):
    config = tmp_path / "config.json"
    for text, corners in [("{,}", CORNERS), ("{}", CORNERS[:3])]:
        config.write_text(text)
        assert write(config, touching(corners).text()).returncode == 1
        assert config.read_text() == text and os.listdir(tmp_path) == ["config.json"]
