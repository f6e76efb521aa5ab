"""The SDL2 example, headless, playing a recording through the real daemon."""

import contextlib
import math

from fingers import Panel
from programs import BUILD, Bus

GAME = BUILD / "client/examples/harvest"


def at(x, y):
    """A point of the game's 960 by 540 picture, in millimetres on a 4:3 panel of 320 by 240."""
    return x / 3, y / 3 + 30


def session(drag_the_minimap=True):
    panel = Panel(size=(320, 240))
    panel.swipe(*at(380, 200), 70, 0, ms=60).wait(30)  # A swing, all between two frames at 10 FPS
    panel.swipe(*at(100, 400), 20, -10, ms=100).wait(30)  # A pan
    pinch_at = panel.now_ms + 400  # The camera glides until then.
    if drag_the_minimap:
        panel.swipe(*at(860, 60), -60, 40, ms=100).wait(30)
        panel.swipe(160, 10, 0, 100, ms=100).wait(30)  # From the letterbox
    panel.now_ms = pinch_at
    panel.pinch(*at(540, 240), 60, 75, ms=100).wait(30)
    panel.swipe(*at(660, 330), -80, 0, ms=100).wait(30)  # A swing in the new view
    panel.hold(*at(100, 300), ms=700).wait(30)  # A charged spin
    return panel.tap(*at(810, 40), ms=25)  # A pick on the minimap


def logs_of(runs, tmp_path):
    """What the game tells at each frame rate, up to its pick."""
    with contextlib.ExitStack() as stack:
        games = []
        for fps, panel in runs:
            folder = tmp_path / str(fps)
            folder.mkdir()
            bus = stack.enter_context(Bus(folder))
            bus.daemon("--replay", panel.save(folder / "session.evemu"))
            games.append(bus.start(GAME, "--headless", "--fullscreen", "--session", "--fps", fps,
                                   "--screenshot", folder / "last.bmp"))
        logs = []
        for game in games:
            logs.append([game.line()])
            while not logs[-1][-1].startswith("picked"):
                logs[-1].append(game.line())
            assert game.stop() == 0
    return logs


def test_it_gets_the_same_hits_at_any_frame_rate(tmp_path):
    runs = [(10, session()), (20, session()), (144, session()), (60, session(False))]
    # The first apples are tossed when the game starts, which is no time in the recording.
    logs = [[line for line in log if not line.startswith("sliced")]
            for log in logs_of(runs, tmp_path)]
    hits = [line for line in logs[0] if line.startswith("hit")]
    assert len(set(hits)) == len(hits) >= 6
    assert any(line.startswith("blocked") for line in logs[0])
    assert logs == [logs[0]] * len(runs)
    assert (tmp_path / "10/last.bmp").read_bytes().startswith(b"BM")


def test_a_swipe_slices_the_apples_where_they_are_then(tmp_path):
    def toss_and_slice():
        panel = Panel(size=(320, 240)).tap(*at(600, 400), fingers=2, ms=40).wait(950)
        return panel.swipe(*at(60, 150), 110, 0, ms=100).wait(600).tap(*at(810, 40), ms=25)

    for log in logs_of([(fps, toss_and_slice()) for fps in (10, 144)], tmp_path):
        assert log[:-1] == ["tossed 5", "sliced 0", "sliced 2", "sliced 4"]


def test_a_circle_casts_a_spell_and_a_line_does_not(tmp_path):
    def line_and_circle():
        panel = Panel(size=(320, 240)).swipe(*at(60, 400), 40, 0).wait(300)
        panel.down(at(150, 300))
        for step in range(1, 33):
            turn = 2 * math.pi * (step - 0.5) / 32
            panel.move({0: (5 * math.cos(turn), 5 * math.sin(turn))}, 20)
        return panel.up().wait(900).tap(*at(810, 40), ms=25)

    for log in logs_of([(fps, line_and_circle()) for fps in (10, 144)], tmp_path):
        log = [line for line in log if not line.startswith("sliced")]
        assert log[0] == "cast 0" and log.count("cast 0") == 1
        assert log[1].startswith("hit")


def test_wrong_usage_shows_the_right_one(bus):
    result = bus.run(GAME, "--fps", "0")
    assert result.returncode == 2
    assert "Usage" in result.stderr
