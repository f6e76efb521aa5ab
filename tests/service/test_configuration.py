"""check-config, and the manual that describes the file."""

import json
import re

import pytest
from analysis import gesturectl
from programs import SOURCE

MANUAL = (SOURCE / "man/gestured.json.5.scd").read_text()


def check(text):
    return gesturectl("check-config", "--json", "-", input=text)


def entry(**keys):
    return json.dumps({"devices": [{"match": {}} | keys]})


@pytest.mark.parametrize("text, message", [
    ('{\n"gesture": {}}', ":2: gesture: unknown key"),
    ('{"gestures": {\n\n"slop": 1}}', ':3: gestures.slop: unknown threshold'),
    ('{"gestures": {"slop_mm": "2"}}', "gestures.slop_mm: must be a number, not a string"),
    ('{"gestures": {"hold_ms": -1}}', "must be from 1 to 60000"),
    ('{"gestures": {"hold_ms": 1e999}}', "number overflow"),
    ('{"gestures": {},\n"gestures": {}}', ':2: the key "gestures" is given twice'),
    ('{"trusted_users": ["a",\n]}', ":2: not valid JSON"),
    ('{"trusted_users": "kiosk"}', "trusted_users: must be an array"),
    ('{"trusted_users": ["root\\u0000x"]}', "trusted_users[0]: must not hold a NUL"),
    ('{"\\u001b[2J": 1}', "\\u001b[2J: unknown key"),
    ('{"devices": [{}]}', 'devices[0]: the key "match" is missing'),
    (entry(rotation=45), "devices[0].rotation: "),
    (entry(size_mm=[294]), "size_mm: must be an array of 2 numbers"),
    (entry(size_mm=[294, 0]), "size_mm[1]: is 0"),
    (entry(calibration=[0] * 6), "calibration: does not map"),
    (entry(match={"vendor": 1267}), "match.vendor: must be four hexadecimal digits"),
    (entry(ignore=1), "ignore: must be true or false"),
    ('{"bindings": []}', "unknown key, which belongs at the top of the bindings file"),
    ('{"size_mm": [1, 1]}', 'unknown key, which belongs in one of the "devices"'),
    ('{\r\r"x": 1}', ":3: x: unknown key"),
    ("[]", "must be an object"),
    ("// nothing\n", "holds no JSON"),
    ("{} {}", "not valid JSON"),
    ("{}\0", "not UTF-8"),
    pytest.param("[" * 100_000, "nested more than 32 deep", id="deep"),
    pytest.param(" " * (1 << 20) + "{}", "larger than the limit", id="large"),
])
def test_a_bad_file_is_refused_with_its_place(text, message):
    result = check(text)
    assert (result.returncode, result.stdout) == (1, "")
    [line] = result.stderr.splitlines()
    assert "standard input" in line and message in line


@pytest.mark.parametrize("marked, cause", [
    ('>>>“gestures”: {}', "curly quotes"),
    ('"trusted_users": ["é>>>”]', "curly quotes"),
    (">>>'gestures': {}", "single quotes"),
    ('"gestures":>>>\xa0{}', "no-break space"),
    ('>>>\u200b"gestures": {}', "may be invisible"),
    ('>>># mine', "a comment starts with //"),
    ('>>>gestures: {}', "a word needs double quotes"),
    ('>>>trusted_users: []', "a word needs double quotes"),
    ('"ignore": >>>True', "true, false or null"),
    ('"a": {} >>>"b\\"c": {}', "is a comma or a bracket missing"),
    ('"a": [1 >>>20]', "is a comma or a bracket missing"),
    ('"a": [1,>>>]', "a comma after the last item"),
    ('"a": "b>>>', "not closed"),
])
def test_a_slip_of_syntax_is_named_and_pointed_at(marked, cause):
    [line] = check("{\n  " + marked.replace(">>>", "") + "\n}").stderr.splitlines()
    assert "standard input:2: " in line and cause in line
    assert line.endswith(f"column {marked.index('>>>') + 3}: {marked}")


def test_a_file_as_people_save_it_is_read():
    result = check('\ufeff// Ours\r\n{"gestures": {"slop_mm": /* mm */ 4e0},\r\n'
                   '"trusted_users": ["root", "no-such-user"]} // End')
    assert json.loads(result.stdout)["gestures"]["slop_mm"] == 4
    assert "no-such-user" in result.stderr and "root" not in result.stderr


@pytest.mark.parametrize("key", ["trusted_users", "slop_mm"])
def test_a_key_of_the_configuration_among_the_bindings_is_sent_home(key):
    result = gesturectl("bind", "--check", "-", input=json.dumps({"bindings": [], key: 1}))
    assert result.returncode == 1 and "the daemon's configuration" in result.stderr


def test_a_file_that_was_named_must_exist(tmp_path):
    assert gesturectl("check-config", tmp_path / "none.json").returncode == 1


def test_the_manuals_example_is_valid():
    assert check(re.search(r"```\n(.*?)```", MANUAL, re.DOTALL)[1]).returncode == 0


@pytest.mark.parametrize("section, text", [
    ("THE FILE", '{"?": 0}'), ("A DEVICE ENTRY", entry(x=0)), ("MATCHING", entry(match={"?": 0}))])
def test_the_manual_has_exactly_the_keys_that_are_accepted(section, text):
    body = MANUAL.split(f"\n# {section}\n")[1].split("\n# ")[0]
    assert set(re.findall(r"^\*(\w+)\*\n\t", body, re.MULTILINE)) == set(
        re.findall(r"\w+", check(text).stderr.split("the keys here are")[1]))


def test_the_manual_has_every_threshold_with_its_default_and_range():
    rows = re.findall(r"^\*(\w+)\* (\S+) \((.*)\)$", MANUAL, re.MULTILINE)
    assert {name: float(default) for name, default, _ in rows} == (
        json.loads(check("{}").stdout)["gestures"])
    for name, _, limits in rows:
        assert check(json.dumps({"gestures": {name: -1}})).stderr.endswith(f"from {limits}\n")
