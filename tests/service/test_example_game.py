"""The SDL2 example, headless, playing a recording through the real daemon."""

import contextlib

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
    if drag_the_minimap:
        panel.swipe(*at(860, 60), -60, 40, ms=100).wait(30)
        panel.swipe(160, 10, 0, 100, ms=100).wait(30)  # From the letterbox
    panel.pinch(*at(540, 240), 60, 75, ms=100).wait(30)
    panel.swipe(*at(660, 330), -80, 0, ms=100).wait(30)  # A swing in the new view
    panel.hold(*at(100, 300), ms=700).wait(30)  # A charged spin
    return panel.tap(*at(810, 40), ms=25)  # A pick on the minimap


def test_it_gets_the_same_hits_at_any_frame_rate(tmp_path):
    runs = [(10, session()), (20, session()), (144, session()), (60, session(False))]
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

    assert len(set(logs[0])) == len(logs[0]) >= 6
    assert logs == [logs[0]] * len(runs)
    assert (tmp_path / "10/last.bmp").read_bytes().startswith(b"BM")


def test_wrong_usage_shows_the_right_one(bus):
    result = bus.run(GAME, "--fps", "0")
    assert result.returncode == 2
    assert "Usage" in result.stderr
