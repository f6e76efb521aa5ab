"""The examples and the tutorial, against an installed libgestured."""

import re
import shutil

import pytest
from installed import EXAMPLES, first_tap, output_of, plain_build_only
from programs import SOURCE


@pytest.mark.parametrize("name", ["minimal.c", "minimal.cpp"])
def test_a_minimal_program_hears_a_tap(bus, installed, tmp_path, name):
    shutil.copy(EXAMPLES / name, tmp_path)
    assert first_tap(bus, installed.build(tmp_path / name), tmp_path) == "tap at 0.25, 0.5"


@plain_build_only
def test_the_tutorial_compiles_and_hears_a_tap(bus, installed, tmp_path):
    blocks = re.findall(r"```cpp\n(.*?)```", (SOURCE / "docs/tutorial.md").read_text(), re.S)
    assert len(blocks) > 1
    source = tmp_path / "tutorial.cpp"
    source.write_text("".join(blocks))
    assert first_tap(bus, installed.build(source), tmp_path) == "tap at 0.25, 0.5"


@plain_build_only
def test_the_game_and_every_header_need_only_what_is_installed(installed, tmp_path):
    files = [*installed.headers.rglob("*.h*"), *sorted((EXAMPLES / "game").glob("*.cpp"))]
    source = tmp_path / "whole.cpp"
    source.write_text("".join(f'#include "{file}"\n' for file in files))
    game = installed.build(source, *output_of("pkg-config", "--cflags", "--libs", "sdl2").split())
    assert "--fps" in output_of(game, "--help")
