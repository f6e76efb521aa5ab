"""<gestured/sdl.h> with the events that SDL really makes of a touchscreen and a mouse."""

import os
import signal

import pytest
from desktops import wait_until_idle
from machine import SHARE
from probe import story

pytestmark = pytest.mark.parametrize("desktop", ["xorg"], indirect=True)
TAP = ["touch begin", "tap end", "touch end"]


@pytest.fixture(params=["sdl2", "sdl3"])
def game(request, desktop, screen, start):
    folder = SHARE / request.param
    if not folder.is_dir():
        pytest.skip(f"the build found no {request.param}")
    process = start(*desktop.command(f"LD_LIBRARY_PATH={folder}", "SDL_FRAMEBUFFER_ACCELERATION=0",
                                     folder / "probe"))
    process.game_pid = process.json_until(sdl=int(request.param[-1]))[-1]["pid"]
    wait_until_idle()
    return process


def test_fingers_and_the_mouse_count_once_each(game, desktop, screen, panel):
    screen.play(panel.tap(75, 100))
    lines = game.json_until(type="touch", phase="end")
    assert story(lines) == TAP
    assert (lines[-1]["x"], lines[-1]["y"]) == (0.25, 0.5)
    assert (copies := lines[-1]["skipped"]) > 0

    desktop.run("xdotool", "mousemove", 600, 150, "sleep", 0.2, "click", 1)
    lines = game.json_until(type="touch", phase="end")
    assert story(lines) == TAP
    assert (lines[-1]["x"], lines[-1]["y"]) == (0.75, 0.25)
    assert lines[-1]["skipped"] > copies

    screen.play(panel.pinch(150, 100, 40, 120))
    lines = game.json_until(type="pinch", phase="end")
    assert story(lines)[:3] == ["touch begin", "touch begin", "pinch begin"]
    assert story(lines).count("touch begin") == 2


def test_a_flick_within_one_frame_has_a_velocity(game, screen, panel):
    os.kill(game.game_pid, signal.SIGSTOP)
    screen.play(panel.swipe(50, 100, 60, 0, ms=120))
    wait_until_idle()
    os.kill(game.game_pid, signal.SIGCONT)
    lines = game.json_until(type="swipe", phase="end")
    assert lines[-1]["polled"] > len(lines)
    # 10 mm a report, taken to come 120 times a second.
    assert lines[-1]["vx_mm_s"] == pytest.approx(1200, rel=0.2)
