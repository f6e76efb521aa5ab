"""What release 0.1.0 documented still works, and what its users stored still opens."""

import json
import re
import tarfile

import pytest
from analysis import analyze, gesturectl
from commands import Commands
from fingers import Panel
from installed import first_tap, output_of, plain_build_only
from programs import SOURCE

RELEASE = SOURCE / "tests/support/release-0.1.0"
# Its docs and examples leave members to their defaults.
LENIENT = "-Wno-missing-field-initializers"


@pytest.fixture
def examples(tmp_path):
    with tarfile.open(RELEASE / "examples.tar.gz") as archive:
        archive.extractall(tmp_path)
    return tmp_path / "client/examples"


@plain_build_only
@pytest.mark.parametrize("name", ["minimal.c", "minimal.cpp", "tutorial.cpp"])
def test_its_programs_build_and_hear_a_tap(bus, installed, examples, tmp_path, name):
    blocks = re.findall(r"```cpp\n(.*?)```", (tmp_path / "docs/tutorial.md").read_text(), re.S)
    (examples / "tutorial.cpp").write_text("".join(blocks))
    assert first_tap(bus, installed.build(examples / name, LENIENT), tmp_path) == "tap at 0.25, 0.5"


@plain_build_only
def test_its_game_builds_and_cuts_a_pumpkin(bus, installed, examples, tmp_path):
    source = tmp_path / "game.cpp"
    source.write_text("".join(f'#include "{file}"\n' for file in examples.glob("game/*.cpp")))
    game = installed.build(source, LENIENT,
                           *output_of("pkg-config", "--cflags", "--libs", "sdl2").split())
    swing = Panel(size=(320, 240)).swipe(380 / 3, 200 / 3 + 30, 70, 0, ms=60)
    bus.daemon("--replay", swing.save(tmp_path / "swing.evemu"))
    assert bus.start(game, "--headless", "--fullscreen", "--session").line().startswith("hit")


def test_its_python_client_hears_a_tap(bus, examples, tmp_path):
    bus.daemon("--replay", Panel().tap(75, 100).save(tmp_path / "tap.evemu"))
    client = bus.start("/usr/bin/python3", examples / "python/taps.py", "--session")
    assert client.line() == "1-finger tap at 0.25, 0.50"


def test_its_configuration_opens():
    result = gesturectl("check-config", RELEASE / "config.json")
    assert result.returncode == 0
    assert "1 device entry, 1 trusted user" in result.stdout


def test_its_bindings_open_and_fire(bus, tmp_path):
    commands = Commands(tmp_path, *"abcde")
    assert len(gesturectl("bind", "--check", RELEASE / "bindings.json").stdout.splitlines()) == 6
    bus.daemon("--replay", Panel().tap(150, 100).wait(80).tap(150, 100).save(tmp_path / "t.evemu"))
    bus.start_ctl("bind", RELEASE / "bindings.json", env=commands.env)
    assert commands.wait_for(1) == ["e"]


def test_its_scene_gives_the_same_hits():
    hits = gesturectl("sweep", "--json", RELEASE / "scene.json").stdout.splitlines()
    expected = (RELEASE / "scene.hits").read_text().splitlines()
    for hit, old in zip(map(json.loads, hits), map(json.loads, expected), strict=True):
        for key, value in old.items():
            assert hit[key] == pytest.approx(value, abs=1e-4)


@pytest.mark.parametrize("name, touches", [("protocol-a", 2), ("protocol-b", 3),
                                           ("single-touch", 1)])
def test_its_recordings_open_whole(name, touches):
    def events(text):
        return [line.split("#")[0].split() for line in text.splitlines() if line.startswith("E:")]
    path = RELEASE / f"{name}.evemu"
    assert events(gesturectl("convert", path).stdout) == events(path.read_text())
    begun = [event for event in analyze(path, "--touches") if event["phase"] == "begin"]
    assert sum(event["type"] == "touch" for event in begun) == touches
