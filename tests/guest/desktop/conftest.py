import pytest
from desktops import COMMANDS, Desktop, Page, is_installed


@pytest.fixture(scope="module", params=COMMANDS)
def desktop(request):
    """Each desktop in turn. To choose: `parametrize("desktop", ["sway"], indirect=True)`."""
    if not is_installed(request.param):
        pytest.skip(f"GUEST_PACKAGES did not add {request.param}")
    yield (running := Desktop(request.param))
    running.stop()


@pytest.fixture(scope="module")
def page(desktop):
    yield (shown := Page(desktop))
    shown.process.stop()
