"""Real people's touches, and odd hands and panels, judged by the scripts that come with them."""

import subprocess
import sys

import pytest
from analysis import analyze, outline
from programs import GESTURECTL, PEOPLE, RECORDINGS


@pytest.mark.parametrize("path, verdict", [(PEOPLE / "score.py", "0 missed"),
                                           (RECORDINGS.parent / "cases/check.py", "cases right")])
def test_every_target_holds(path, verdict):
    if not path.is_file():
        pytest.skip(f"no {path.name} beside the real recordings")
    result = subprocess.run([sys.executable, path, GESTURECTL], capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr
    assert verdict in result.stdout


def test_resting_fingers_and_typing_are_no_shortcuts(recordings):
    for name in ("atmel.two-fingers-rest", "wetab.typing", "atmel.fast-taps"):
        assert analyze(recordings / f"{name}.evemu", "--shortcuts") == []
    assert outline(analyze(recordings / "atmel.four-finger-swipe.evemu", "--shortcuts")) == [
        "swipe 4 down"]
