"""`gesturectl shape`, on files, recordings and the screen."""

import json
import math
import os
import re
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from xml.etree import ElementTree

import pytest
from analysis import gesturectl
from commands import Commands
from fingers import Panel
from programs import GESTURECTL, PEOPLE, SOURCE

CIRCLE = [[(20 * math.sin(i / 5), -20 * math.cos(i / 5)) for i in range(32)]]
CROSS = [[(0, 0), (30, 30)], [(30, 0), (0, 30)]]
ELL = [[(0, 0), (0, 40), (25, 40)]]
SCROLL = [[(0, 0), (2, 30), (6, 60)]]


def draw(panel, *drawings):
    for strokes in drawings:
        for (x, y), *rest in strokes:
            panel.down((100 + x, 80 + y))
            for next_x, next_y in rest:
                ms = 8 * math.hypot(next_x - x, next_y - y)
                panel.move({0: (next_x - x, next_y - y)}, ms)
                x, y = next_x, next_y
            panel.wait(10).up().wait(200)
        panel.wait(800)
    return panel


def lines(*drawings):
    return "".join(json.dumps({"strokes": strokes}) + "\n" for strokes in drawings)


@pytest.fixture
def shape(tmp_path):
    """Runs the verb for a user whose configuration is in `tmp_path`."""
    def run(*arguments, text=""):
        return gesturectl("shape", *arguments, input=text,
                          env=os.environ | {"XDG_CONFIG_HOME": str(tmp_path), "TERM": "xterm"})
    run.file = tmp_path / "gestured/shapes.json"
    return run


def names(result):
    assert result.returncode == 0, result.stderr
    return [json.loads(line).get("name") for line in result.stdout.splitlines()]


@pytest.mark.parametrize("save", [
    lines,
    lambda *all: "\ufeff\n// Mine\n" + lines(*all).replace("\n", "\r\n\r\n").rstrip(),
    lambda *all: draw(Panel(size=(400, 150)).tap(9, 9).wait(900), *all).text(),
], ids=["lines", "lines as saved", "recording"])
def test_each_drawing_gets_one_line(shape, save):
    result = shape("match", "--json", "-", text=save(CIRCLE, SCROLL, CROSS, ELL))
    assert names(result) == ["circle", None, "cross", None]
    assert json.loads(result.stdout.splitlines()[0])["score"] > 0.9


def test_a_shape_is_learnt_shown_listed_and_matched(shape, tmp_path):
    result = shape("learn", "<L>", "--from", "-", text=draw(Panel(), ELL, ELL, ELL).text())
    assert "added 3 examples" in result.stderr and "warning" not in result.stderr
    assert result.stdout.count("1") == 3 and re.search("[\u2801-\u28ff]", result.stdout)
    assert names(shape("match", "--json", "-", text=lines(ELL, CIRCLE))) == ["<L>", "circle"]
    only_mine = shape("match", "--json", "--shapes", shape.file, "-", text=lines(CIRCLE))
    assert names(only_mine) == [None]

    listed = shape("list", "--json", "--svg", tmp_path / "a.svg")
    assert names(listed) == ["<L>", "circle", "check", "cross", "triangle", "zigzag"]
    assert json.loads(listed.stdout.splitlines()[0]) == {
        "name": "<L>", "examples": 3, "strokes": [1], "any_order": False, "ready": False}
    assert [text.text for text in ElementTree.parse(tmp_path / "a.svg").iterfind("{*}text")].count(
        "<L>") == 3


def test_shapes_that_are_learnt_at_once_are_all_kept(shape):
    def learn(name):
        return shape("learn", name, "--from", "-", text=lines(ELL)).returncode
    with ThreadPoolExecutor(6) as pool:
        assert list(pool.map(learn, "abcdef")) == [0] * 6
    assert sorted(names(shape("list", "--json", "--shapes", shape.file))) == list("abcdef")


def test_learning_keeps_the_file_as_it_was_written(shape):
    shape.file.parent.mkdir()
    shape.file.write_text('{"shapes": [ // Mine\n]}')
    for name in "ab":
        assert shape("learn", name, "--any-order", "--from", "-", text=lines(ELL)).returncode == 0
    example = '{"name":"%s","any_order":true,"strokes":[[[0,0],[0,999],[624,999]]]}'
    assert shape.file.read_text() == (
        f'{{"shapes": [ // Mine\n  {example % "a"},\n  {example % "b"}\n]}}')


@pytest.mark.parametrize("drawings, warning", [
    ([CIRCLE], 'too like "circle"'),
    ([SCROLL], "scrolling will match it"),
    ([ELL, ELL, CROSS], "drawing 3 is unlike the others"),
])
def test_learning_warns(shape, drawings, warning):
    result = shape("learn", "new", "--from", "-", text=lines(*drawings))
    assert result.returncode == 0 and warning in result.stderr


@pytest.mark.parametrize("arguments, text, cause", [
    (["a"], "", "found only 0 drawings"),
    (["a", "--count", "2"], lines(ELL), "found only 1 drawing"),
    (["a"], lines(ELL) + "{\n", "standard input:2: not valid JSON"),
    (["a"], json.dumps([{"strokes": ELL}], indent=1), "each line is one whole drawing"),
    (["a"], lines([[(1, 1)]]), "two different points"),
    (["a"], lines(*[ELL] * 51), "more than 50 drawings"),
    (["a" * 64], lines(ELL), "1 to 63 bytes"),
], ids=range(7))
def test_a_failure_saves_nothing(shape, arguments, text, cause):
    result = shape("learn", *arguments, "--from", "-", text=text)
    assert result.returncode == 1 and cause in result.stderr
    assert not list(shape.file.parent.glob("*"))


def entry(**keys):
    return {"shapes": [{"name": "a", "strokes": ELL} | keys]}


@pytest.mark.parametrize("file, cause", [
    (entry(strokes=ELL[0]), "a list of strokes, each a list of points"),
    (entry(strokes=ELL * 17), "limit of 16"),
    (entry(strokes=[ELL[0] * 2000] * 2), "at most 10000 points"),
    (entry(strokes=[[(0, 0), (1e13, 0)]]), "coordinates must be"),
    (entry(strokes=[[(0, 0, 0)]]), "strokes[0][0]: must be an array of 2 numbers"),
    (entry(name=""), "1 to 63 bytes"),
    (entry(min_score=50), "must be from 0 to 1"),
    ({"shapes": entry()["shapes"] * 901}, "limit of 900"),
    ({"bindings": []}, "belongs at the top of the bindings file"),
], ids=range(9))
def test_a_bad_file_is_refused_with_its_place(shape, file, cause):
    result = shape("list", "--shapes", "-", text=json.dumps(file))
    [line] = result.stderr.splitlines()
    assert result.returncode == 1 and "standard input:1: " in line and cause in line


def test_the_manual_has_a_valid_example_and_every_key(shape):
    manual = (SOURCE / "man/gestured-shapes.json.5.scd").read_text()
    example = re.search(r"```\n(.*?)```", manual, re.DOTALL)[1]
    assert names(shape("list", "--json", "--shapes", "-", text=example)) == ["L", "plus"]
    refusal = shape("list", "--shapes", "-", text=json.dumps(entry(x=0))).stderr
    assert re.findall(r"^\*(\w+)\*\n\t", manual, re.MULTILINE) == (
        re.findall(r"\w+", refusal.split("the keys here are")[1]))


def test_a_shape_is_learnt_from_the_screen(bus, shape, tmp_path):
    bus.daemon("--replay", draw(Panel(), CROSS, CROSS).save(tmp_path / "a.evemu"))
    result = bus.ctl("shape", "learn", "X", "--count", "2", "--shapes", tmp_path / "mine.json")
    assert result.returncode == 0 and "(2 of 2)" in result.stderr
    examples = json.loads((tmp_path / "mine.json").read_text())["shapes"]
    assert [len(example["strokes"]) for example in examples] == [2, 2]


def test_ctrl_c_while_learning_leaves_nothing(bus, tmp_path):
    bus.live_daemon(Panel())
    with subprocess.Popen([GESTURECTL, "--session", "shape", "learn", "X", "--shapes",
                           tmp_path / "mine.json"], env=bus.env, stderr=subprocess.PIPE,
                          preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)) as verb:
        assert b"1 of 3" in verb.stderr.readline()
        verb.send_signal(signal.SIGINT)
    assert os.listdir(tmp_path) == []


def bindings(*conditions, **keys):
    run = ["sh", "-c", "log $GESTURED_TYPE $GESTURED_SHAPE $GESTURED_X"]
    return json.dumps({"bindings": [{"name": on.get("name", "other"), "on": {"type": "shape"} | on,
                                     "run": run} for on in conditions]} | keys)


def test_a_shape_waits_only_while_a_longer_one_could_follow(tmp_path):
    (tmp_path / "shapes.json").write_text(json.dumps({"shapes": [
        {"name": "slash", "strokes": CROSS[:1]}, {"name": "L", "strokes": ELL}]}))
    zones = [{"name": "top", "x": 0, "y": 0, "width": 1, "height": 0.2}]
    (tmp_path / "b.json").write_text(bindings(
        {"name": "slash"}, {"name": "cross"}, {"name": "circle"}, {"name": "L", "zone": "top"},
        zones=zones))
    script = draw(Panel(), CIRCLE, ELL, CROSS, SCROLL * 2, CROSS[:1]).text()
    flags = ["analyze", "--bindings", tmp_path / "b.json", "-"]
    fired = [json.loads(line) for line in
             gesturectl(*flags, "--json", input=script).stdout.splitlines()]
    assert [(each["type"], each["shape"]) for each in fired] == [
        ("shape", "circle"), ("shape", "cross"), ("shape", "slash")]
    rows = gesturectl(*flags, input=script).stdout.splitlines()
    waits = [float(row.split()[0]) - each["time_us"] / 1e6 for row, each in zip(rows, fired)]
    assert waits == pytest.approx([0, 0, 0.5], abs=0.002)
    assert gesturectl(*flags, "--shortcuts", input=script).stdout == ""


@pytest.mark.parametrize("on, cause", [
    ({}, "a shape needs a name"),
    ({"name": "heart"}, 'there is no shape "heart"'),
    ({"name": "circle", "fingers": 2}, "fingers does not apply to a shape"),
    ({"name": "circle", "type": "tap"}, "only a shape has a name here"),
])
def test_a_bad_shape_binding_is_refused(on, cause, tmp_path):
    (tmp_path / "b.json").write_text(bindings(on))
    result = gesturectl("bind", "--check", tmp_path / "b.json")
    assert result.returncode == 1 and cause in result.stderr


def test_bind_takes_up_a_shape_as_soon_as_it_is_learnt(bus, shape, tmp_path):
    commands = Commands(tmp_path, "log")
    shape.file.parent.mkdir()
    shape.file.with_name("bindings.json").write_text(bindings({"name": "circle"}))
    panel = Panel()
    daemon = bus.live_daemon(panel)
    bind = bus.start_ctl("bind", env=commands.env | {"XDG_CONFIG_HOME": str(tmp_path)})
    bind.said("listening")
    assert shape("learn", "circle", "--from", "-", text=lines(ELL)).returncode == 0
    bind.said("reread")
    daemon.write(draw(panel, ELL).take())
    assert commands.wait_for(1) == ["log shape circle 0.375"]


def test_a_script_waits_for_a_shape_on_a_turned_screen(bus, tmp_path):
    bus.daemon("--replay", draw(Panel(size=(400, 150)), CIRCLE).save(tmp_path / "a.evemu"))
    result = bus.ctl("wait", "shape", "--name", "circle", "--rotation", "90", "--json")
    event = json.loads(result.stdout)
    assert (event["type"], event["shape"]) == ("shape", "circle")
    assert (event["x"], event["y"]) == pytest.approx((1 - 80 / 150, 100 / 400), abs=0.003)


def test_real_peoples_drawings_are_matched_and_their_scrolls_refused():
    script = PEOPLE / "score_shapes.py"
    if not script.is_file():
        pytest.skip("no real drawings; GESTURED_PEOPLE names their folder")
    result = subprocess.run([sys.executable, script, GESTURECTL], capture_output=True, text=True)
    assert result.returncode == 0 and "multistroke" in result.stdout, result.stdout + result.stderr
