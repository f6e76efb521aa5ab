import json
import math
import subprocess
from xml.etree import ElementTree

import pytest
from programs import GESTURECTL, PATIENCE, SOURCE

SCENES = SOURCE / "tests/fuzz/corpus/scenes"
BALL = {"id": 1, "shape": "sphere", "center": [1, -1.5, 0], "radius": 0.1}
STILL = {"hilt": [0.5, 0, 0], "tip": [1.7, 0, 0]}


def sweep(*arguments, scene=None):
    return subprocess.run([GESTURECTL, "sweep", *arguments], input=scene and json.dumps(scene),
                          capture_output=True, text=True, timeout=PATIENCE)


def hits(*arguments, **options):
    result = sweep("--json", *arguments, **options)
    assert (result.returncode, result.stderr) == (0, "")
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_a_hit_is_a_line_of_json():
    angle = math.acos(0.33)
    normal = [math.sin(angle), -math.cos(angle), 0]
    assert hits(SCENES / "three-shapes.json")[-1] == {
        "swing": 0, "step": 0, "t": pytest.approx(angle / (math.pi / 2), abs=1e-5), "target": 1,
        "point": pytest.approx([0.3 * normal[0], 1 + 0.3 * normal[1], 0], abs=2e-5),
        "normal": pytest.approx(normal, abs=2e-5),
    }


def test_people_get_a_table():
    lines = sweep(SCENES / "three-shapes.json").stdout.splitlines()
    assert lines[0].split() == ["SWING", "STEP", "T", "TARGET", "POINT", "NORMAL"]
    assert lines[-1].split()[:4] == ["0", "0", "0.7859", "1"]


def test_targets_move_in_each_step_and_start_again_for_each_swing():
    swing = {"radius": 0.1, "poses": [STILL] * 4}
    found = hits("-", scene={"targets": [BALL | {"move": [0, 1, 0]}], "swings": [swing, swing]})
    assert [(hit["swing"], hit["step"], round(hit["t"], 4)) for hit in found] == [
        (0, 1, 0.3), (1, 1, 0.3)]


def test_filters_turns_and_traces():
    found = hits(SCENES / "every-key.json")
    assert [(hit["swing"], hit["target"]) for hit in found] == [(0, 3), (1, 1), (1, 3), (2, 2)]


def test_the_picture_names_the_targets(tmp_path):
    assert hits("--svg", tmp_path / "a.svg", SCENES / "three-shapes.json")
    texts = {text.text for text in ElementTree.parse(tmp_path / "a.svg").iterfind("{*}text")}
    assert {"1", "2", "3"} <= texts


@pytest.mark.parametrize("targets, pose, words", [
    ([BALL | {"colour": 1}], STILL, "colour"),
    ([BALL | {"half_extents": [1, 1, 1]}], STILL, "half_extents"),
    ([BALL | {"radius": -1}], STILL, "targets[0].radius"),
    ([BALL | {"shape": "cone"}], STILL, "cone"),
    ([BALL | {"center": [1e30, 0, 0]}], STILL, "targets[0].center"),
    ([BALL | {"move": [1e7, 0, 0]}], STILL, "targets[0].move"),
    ([BALL, BALL], STILL, "targets[1].id"),
    ([], STILL | {"pivot": [0, 0, 0]}, "axis"),
    ([], STILL | {"pivot": [0, 0, 0], "axis": [0, 0, 0]}, "axis has no length"),
])
def test_a_bad_scene_gets_one_line_and_no_hits(targets, pose, words):
    swings = [{"radius": 0, "poses": [STILL, pose]}]
    result = sweep("-", scene={"targets": targets, "swings": swings})
    assert (result.returncode, result.stdout) == (1, "")
    assert words in result.stderr
    assert len(result.stderr.splitlines()) == 1
