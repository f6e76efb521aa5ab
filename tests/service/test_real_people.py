"""Real people's touches, and odd hands and panels, judged by the scripts that come with them."""

import subprocess
import sys

import pytest
from programs import GESTURECTL


@pytest.mark.parametrize("script, verdict", [("people/score.py", "0 missed"),
                                             ("cases/check.py", "cases right")])
def test_every_target_holds(recordings, script, verdict):
    path = recordings.parent / script
    if not path.is_file():
        pytest.skip(f"no {script} beside the real recordings")
    result = subprocess.run([sys.executable, path, GESTURECTL], capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr
    assert verdict in result.stdout
