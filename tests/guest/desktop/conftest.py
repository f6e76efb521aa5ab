import pytest
from desktops import COMMANDS, Desktop, Page, is_installed, wait_until_idle
from filtering import listed, start_filter, stop_filter, wait_until_filtered
from programs import wait_until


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


@pytest.fixture(scope="module", autouse=True)
def no_filter_afterwards():
    yield
    stop_filter()


@pytest.fixture
def filtering():
    start_filter()


@pytest.fixture
def not_filtering():
    stop_filter()


@pytest.fixture
def filtered(filtering, screen):
    """The device to play `panel` into, once it is filtered."""
    wait_until_filtered(screen)
    wait_until_idle()
    return screen


@pytest.fixture
def claim(connect):
    """Subscribes with claims, and waits until they are in force."""
    def make(screen, *claims, user="root", **options):
        client = connect(user)
        client.subscribe(claims=list(claims), **options)
        wait_until(lambda: listed(screen.node).get("claimed"), "the claims")
        wait_until_idle()
        return client
    return make
