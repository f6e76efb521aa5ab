"""Recordings as the tools write them and as people save them.

The samples are one script, played into a real kernel and recorded by each tool.
"""

import json
import re
import stat

import hardware
import pytest
from analysis import analyze, assert_well_formed, completed, gesturectl, outline
from fingers import EV_ABS, EV_SYN, SLOT, TRACKING_ID, X, Y, Panel
from programs import SOURCE

SAMPLES = SOURCE / "tests/support/samples"
FORMATS = ["evemu-record.evemu", "libinput-record.yml", "evtest.log"]
ALL_SAMPLES = [*FORMATS, "libinput-record-two-devices.yml", "evtest-protocol-a.log"]


def event_lines(text):
    return list(re.finditer(r"^(E:|Event:| +- \[).*\n", text, re.MULTILINE))


def cut_short(text, keep):
    """With another frame begun, and stopped `keep` characters into its second line."""
    first = event_lines(text)[0].group()
    end = event_lines(text)[-1].end()
    return text[:end] + first + first[:keep]


SAVED = {
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "cr, then one lf": lambda text: text.replace("\n", "\r").rstrip() + "\n",
    "tabs": lambda text: text.replace(" ", "\t"),
    "a drive's prompt": lambda text: f"E:\\>type log\n{text}\nE:\\>\nA:\\>",
    "cr, long": lambda text: text.replace("\n", "\r" + " " * 500),
    "bom": lambda text: "\ufeff" + text,
    "blank lines": lambda text: "\n" + text.replace("\n", "\n \n"),
    "no last line break": str.rstrip,
    "prompts": lambda text: f"pi@kiosk:~ $ record\nAvailable devices:\n{text}^C\npi@kiosk:~ $ ",
    "other output above": lambda text: (
        'E: Unable to locate package\nI: Bus=0018\nN: Name="Panel"\nP: Phys=\nB: PROP=2\n'
        f"P: /devices/input5\nN: input/event5\nE: ID_INPUT=1\n{text}"),
    "from a web page": lambda text: re.sub(" (?= )", "\xa0", text),
    "pasted": lambda text: "```\n" + re.sub("(?m)^", "    ", text) + "```\nAny idea?\n",
    "no comments": lambda text: re.sub(r"(?m)(^ *|\t|(?<=\]) )#.*", "", text),
    "cut in a time": lambda text: cut_short(text, 9),
    "cut by a prompt": lambda text: cut_short(text, 18) + "^Cpi@kiosk:~ $ ",
    "cut later": lambda text: cut_short(text, 18) + "^C\n$ \n",
}


def refusal(path):
    result = gesturectl("analyze", path)
    assert (result.returncode, result.stdout) == (1, "")
    [message] = result.stderr.splitlines()
    return message


@pytest.mark.parametrize("name", ALL_SAMPLES)
def test_each_tools_recording_is_read_and_converted(name, tmp_path):
    events = analyze(SAMPLES / name)
    assert outline(events) == ["tap 1", "swipe 2 left"]
    assert [(e["start_x"], e["start_y"]) for e in completed(events)][1] == (0.666667, 0.5)

    converted = tmp_path / "converted.evemu"
    assert gesturectl("convert", SAMPLES / name, converted).returncode == 0
    assert analyze(converted) == events
    assert 'N: Sample "Panel" #1\n' in converted.read_text()
    assert stat.S_IMODE(converted.stat().st_mode) == 0o600


@pytest.mark.parametrize("name", FORMATS)
def test_how_it_was_saved_makes_no_difference(name, tmp_path):
    clean = analyze(SAMPLES / name, "--touches")
    for how, save in SAVED.items():
        path = tmp_path / how
        path.write_bytes(save((SAMPLES / name).read_text()).encode())
        assert analyze(path, "--touches") == clean, how


@pytest.mark.parametrize("name", FORMATS)
def test_damage_among_the_events_is_refused_with_its_line(name, tmp_path):
    text = (SAMPLES / name).read_text()
    victim = event_lines(text)[20]
    line = text.count("\n", 0, victim.start()) + 1
    for damage in ("what?", victim.group()[:14], victim.group().replace("0", "o")):
        path = tmp_path / name
        path.write_text(text[:victim.start()] + damage + "\n" + text[victim.end():])
        assert f"{path}:{line}: " in refusal(path), damage


def test_old_versions_of_evemu_and_any_clock_origin(tmp_path):
    def result(text):
        (tmp_path / "file").write_text(text)
        config = {"devices": [{"match": {}, "size_mm": [300, 200]}]}
        return [event | {"time_us": 0} for event in analyze(tmp_path / "file", config=config)]
    text = Panel().tap(8, 9).wait(500).pinch(150, 100, 30, 90).text()
    old = re.sub(r"(?m)^(A:.*) \d+$", r"\1", text.replace("# EVEMU 1.3\n", ""))
    old = re.sub(r"(?m)^E: 0(.*) (\S+)$", lambda m: f"E: 4102444800{m[1]} {int(m[2]):04d}", old)
    assert result(old) == result(text) != []


@pytest.mark.parametrize("first, other", [("evtest.log", "evtest-protocol-a.log"),
                                          ("evemu-record.evemu", None)])
def test_a_device_that_was_tried_first_leaves_no_trace(first, other, tmp_path):
    tried = (SAMPLES / first).read_text()
    text = (SAMPLES / other).read_text() if other else hardware.AnonymousPanel().tap(9, 9).text()
    (tmp_path / "one").write_text(text)
    (tmp_path / "both").write_text(tried[:event_lines(tried)[0].start()] + text)
    assert analyze(tmp_path / "both") == analyze(tmp_path / "one") != []


@pytest.mark.parametrize("first", [0, 1])
@pytest.mark.parametrize("between", [
    [],
    [[(SLOT, "first"), (X, 502)], [(X, 503)]],
    [[(SLOT, "first"), (X, 502), (SLOT, 2), (X, 702)]],
])
def test_a_recording_may_start_in_a_slot_that_it_does_not_name(first, between, tmp_path):
    panel = Panel()
    for frame in [[(TRACKING_ID, 1), (X, 500), (Y, 500)],
                  [(SLOT, 2), (X, 700), (Y, 500), (TRACKING_ID, 2)],
                  *between,
                  [(SLOT, "first"), (TRACKING_ID, -1), (SLOT, 2), (TRACKING_ID, -1)],
                  [(SLOT, 1 - first), (TRACKING_ID, 3), (X, 2500), (Y, 1500)],
                  [(TRACKING_ID, -1)]]:
        for code, value in frame:
            panel.event(EV_ABS, code, first if value == "first" else value)
        panel.event(EV_SYN, 0, 0).wait(70)
    assert outline(analyze(panel.save(tmp_path / "file"))) == ["tap 2", "tap 1"]


def test_evtest_may_name_its_markers_after_types(tmp_path):
    sample = SAMPLES / "evtest-protocol-a.log"
    text = sample.read_text().replace("SYN_MT_REPORT", "EV_REL").replace("SYN_REPORT", "EV_SYN")
    assert "EV_REL +" in text
    (tmp_path / "old").write_text(text)
    assert analyze(tmp_path / "old") == analyze(sample)


def test_a_clock_that_is_set_back_loses_no_gesture(tmp_path):
    path = Panel().wait(9000).tap(30, 30).wait(-9000).hold(200, 100).save(tmp_path / "file")
    assert outline(analyze(path)) == ["tap 1", "hold 1"]
    assert "clock was set back" in gesturectl("analyze", path).stderr


@pytest.mark.parametrize("content, cause", [
    (b"", ":1: the file is empty"),
    (b"Dear maintainer,\n", ":1: not a recording"),
    (b"y\n" * 100_000, ":1: not a recording"),
    (b"x" * 100_000, ":1: the line is longer"),
    (Panel().text().encode("utf-16"), ":1: not UTF-8"),
    (Panel(slots=257).text().encode(), "has 257 slots"),
    (Panel().text().replace("A: 35 0 2999", "A: 35 7 7").encode(), "no range for its x axis"),
    (Panel().text().replace("A: 35 0 2999", "A: 35 0 99999999999").encode(), "expected A:"),
    (Panel().tap(1, 1).text().encode() * 2, "a second device"),
    (hardware.GAMEPAD.encode(), "is a gamepad"),
], ids=lambda value: value if isinstance(value, str) else "")
def test_what_is_no_recording_is_refused(content, cause, tmp_path):
    (tmp_path / "file").write_bytes(content)
    assert cause in refusal(tmp_path / "file")


def test_a_name_cannot_pass_for_another_format(tmp_path):
    path = Panel("Input driver version is 1.0.1").tap(30, 30).save(tmp_path / "file")
    assert outline(analyze(path)) == ["tap 1"]


def test_a_damaged_heading_does_not_give_its_range_to_the_axis_before(tmp_path):
    path = tmp_path / "file"
    path.write_text((SAMPLES / "evtest.log").read_text().replace("Event code 55", "Evxnt code 55"))
    assert "description is damaged" in refusal(path)


def test_a_missing_file_and_a_folder_are_named(tmp_path):
    assert f"{tmp_path}/none: No such file" in refusal(tmp_path / "none")
    assert f"{tmp_path}: Is a directory" in refusal(tmp_path)


def test_late_damage_closes_what_was_printed():
    text = Panel().down((10, 10)).move({0: (280, 180)}, 20_000).text() + "E: what?\n"
    result = gesturectl("analyze", "--json", "-", input=text)
    events = [json.loads(line) for line in result.stdout.splitlines()]
    assert result.returncode == 1 and events[-1]["phase"] == "cancel"
    assert_well_formed(events)


def test_another_of_several_recorded_devices_can_be_chosen():
    path = SAMPLES / "libinput-record-two-devices.yml"
    assert "Test Touchpad" in gesturectl("analyze", path).stderr
    assert outline(analyze(path, "--device", "*Touchpad")) == ["tap 3"]
    assert gesturectl("analyze", "--device", "Mouse", path).returncode == 1


def test_libinputs_recording_brings_its_calibration(tmp_path):
    path = tmp_path / "turned.yml"
    path.write_text((SAMPLES / "libinput-record.yml").read_text().replace(
        "- ID_INPUT=1", "- ID_INPUT=1\n    - LIBINPUT_CALIBRATION_MATRIX=0 -1 1 1 0 0"))
    assert outline(analyze(path))[1] == "swipe 2 up"
    note = gesturectl("convert", path, tmp_path / "turned.evemu").stderr
    config = {"devices": [json.loads(note[note.index("{"):])]}
    assert analyze(tmp_path / "turned.evemu", config=config) == analyze(path)
