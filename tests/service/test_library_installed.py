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
def test_the_sdl_header_takes_made_up_events_in_c99_before_sdl_is_started(installed, tmp_path):
    source = tmp_path / "finger.c"
    source.write_text("""
        #include <gestured/sdl.h>
        int main(void) {
            const gestured_input_options options = {.local = true};
            gestured_input* input = gestured_input_new(&options);
            SDL_Event event = {.tfinger = {.type = SDL_FINGERDOWN, .x = 0.25f, .y = 0.5f}};
            printf("%d", gestured_sdl_feed(input, &event));
            event.tfinger.touchId = SDL_MOUSE_TOUCHID;
            printf(" %d", gestured_sdl_feed(input, &event));
            gestured_input_dispatch(input);
            printf(" %g", gestured_input_location(input).x);
        }""")
    flags = output_of("pkg-config", "--cflags", "--libs", "sdl2").split()
    assert output_of(installed.build(source, *flags)) == "1 0 0.25"


@plain_build_only
def test_the_game_and_every_header_need_only_what_is_installed(installed, tmp_path):
    files = [*installed.headers.rglob("*.h*"), *sorted((EXAMPLES / "game").glob("*.cpp"))]
    source = tmp_path / "whole.cpp"
    source.write_text("".join(f'#include "{file}"\n' for file in files))
    game = installed.build(source, *output_of("pkg-config", "--cflags", "--libs", "sdl2").split())
    assert "--fps" in output_of(game, "--help")
