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
        "along": pytest.approx((math.sin(angle) - 0.5) / 1.2, abs=2e-5),
        "velocity": pytest.approx([-each * math.sin(angle) * math.pi / 2 for each in normal],
                                  abs=1e-4),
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


def quarter_turn(**keys):
    return {"radius": 0, "poses": [STILL, {"hilt": [0, 0.5, 0], "tip": [0, 1.7, 0]}]} | keys


def ball_at(degrees, number, **keys):
    angle = math.radians(degrees)
    return BALL | {"id": number, "center": [math.cos(angle), math.sin(angle), 0]} | keys


def test_an_owner_is_hit_once_and_a_wall_ends_the_swing():
    wall = {"id": 9, "shape": "mesh", "layer": 2, "triangles": [[0, 0, 0], [0, 1, 2]],
            "vertices": [[0.5, 1, -1], [0.5, 1, 1], [0.5, 3, 0]]}
    hull = {"id": 3, "shape": "hull", "points": [[1, 1, 0], [1.2, 1, 0], [1, 1.2, 0]]}
    targets = [ball_at(10, 1, owner=0), ball_at(30, 2, owner=0), hull, ball_at(85, 4), wall]
    swings = [quarter_turn(blocked_by=2), quarter_turn(ignore_owners=[0])]
    found = hits("-", scene={"targets": targets, "swings": swings})
    assert [(hit["target"], hit.get("owner"), hit.get("triangle"), hit.get("blocked"))
            for hit in found] == [(1, 0, None, None), (3, None, None, None), (9, None, 1, True),
                                  (3, None, None, None), (9, None, 1, None), (4, None, None, None)]


def test_poses_on_the_way_forgetting_and_a_parry():
    out_and_back = STILL | {"via": [{"t": 0.5, "hilt": [0, 0.5, 0], "tip": [0, 1.7, 0]}]}
    swing = {"radius": 0, "meets": [1],
             "poses": [STILL, out_and_back, out_and_back, out_and_back | {"forget": [1]}]}
    guard = {"radius": 0, "poses": [{"hilt": [0.5, 0.5, -1], "tip": [0.5, 0.5, 1]}]}
    found = hits("-", scene={"targets": [ball_at(18, 1, radius=0)], "swings": [swing, guard]})
    assert [(hit["step"], round(hit["t"], 4), hit.get("target"), hit.get("met"))
            for hit in found] == [(0, 0.1, 1, None), (0, 0.25, None, 1), (2, 0.1, 1, None)]


def test_a_slice_meets_falling_fruit():
    fruit = BALL | {"center": [0, 3, 0], "radius": 0, "move": [0, -2, 0]}
    path = [{"ms": 100, "point": [-1, 0, 0]}, {"ms": 200, "point": [1, 0, 0]}]
    [hit] = hits("-", scene={"targets": [fruit], "slices": [{"fps": 10, "path": path}]})
    assert (hit["slice"], hit["step"], round(hit["t"], 4)) == (0, 1, 0.5)


def test_a_slice_goes_evenly_between_points_that_are_long_apart():
    fruit = BALL | {"center": [0, 3, 0], "radius": 0, "move": [0, -1, 0]}
    path = [{"ms": 0, "point": [-3, 0, 0]}, {"ms": 700, "point": [4, 0, 0]}]
    [hit] = hits("-", scene={"targets": [fruit], "slices": [{"fps": 10, "path": path}]})
    assert hit["step"] + hit["t"] == pytest.approx(3, abs=1e-4)


def stabs_at_obj(folder, text, *places):
    (folder / "level.obj").write_bytes(text.encode())
    swings = [{"radius": 0, "poses": [{"hilt": [x, y, z], "tip": [x, y, z]} for z in (1, -1)]}
              for x, y in places]
    (folder / "scene.json").write_text(json.dumps(
        {"targets": [{"id": 1, "shape": "mesh", "file": "level.obj"}], "swings": swings}))
    return sweep("--json", folder / "scene.json")


DART = "v 0 0 0\nv 2 1 0\nv 4 0 0\nv 2 3 0\n"


@pytest.mark.parametrize("text", [
    DART + "f 1 2 3 4",
    "f 1 2 3 4\n" + DART,
    DART + "f 1 2\\\n3 4",
    DART + "f 1 2\nf 1 2 3 4\nf 3",
    "\ufeff" + (DART + "f 1 2 3 4\n").replace("\n", "\r\n").replace(" ", "\t "),
    "# a dart\nmtllib a.mtl\no Dart\n" + DART.replace(" 0\n", " +0e0 1 .5 0 # red\n")
    + "vt 0 0\nvn 0 0 1\ns off\nf -4/1/1 -3//1 \\\n 3/1 4\n",
])
def test_a_concave_face_of_an_obj_file_beside_the_scene(tmp_path, text):
    result = stabs_at_obj(tmp_path, text, (2, 0.5), (1.5, 1.5), (2.5, 1.5))
    assert [json.loads(line)["swing"] for line in result.stdout.splitlines()] == [1, 2]


@pytest.mark.parametrize("text, words", [
    (DART + "f 1 2 5", 'level.obj:5: "5" is none of the 4 vertices'),
    ("f 1 2 5\n" + DART, 'level.obj:1: "5" is none of the 4 vertices'),
    ("f -1 2 3\n" + DART, 'level.obj:1: "-1" is none of the 0 vertices so far'),
    (DART + "f 1 2", "level.obj:5: the face has 2 corners"),
    ("v 0,5 1 2", 'level.obj:1: "0,5" is not a number'),
    ("\r\nv 1 nan 2", 'level.obj:2: "nan" is not a number'),
    ("v 1 2\nv 1 2 3", "level.obj:1: a vertex needs three"),
    ("solid stl", "has no faces"),
])
def test_a_bad_obj_file_names_its_line(tmp_path, text, words):
    result = stabs_at_obj(tmp_path, text)
    assert (result.returncode, len(result.stderr.splitlines())) == (1, 1)
    assert words in result.stderr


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
    ([{"id": 1, "shape": "hull", "points": []}], STILL, "targets[0].points"),
    ([{"id": 1, "shape": "mesh", "vertices": [[0, 0, 0]], "triangles": [[0, 0, 1]]}], STILL,
     "targets[0].triangles[0][2]"),
    ([{"id": 1, "shape": "mesh", "file": "absent.obj"}], STILL, "absent.obj"),
    ([], STILL | {"via": [STILL | {"t": 0.5}, STILL | {"t": 0.4}]}, "via[1].t"),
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
