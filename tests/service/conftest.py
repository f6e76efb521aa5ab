import os
import pwd
import tempfile

import pytest
from client import Client
from installed import Installed
from programs import RECORDINGS, SOURCE, Bus


@pytest.fixture
def bus():
    with tempfile.TemporaryDirectory() as folder, Bus(folder) as session:
        yield session


@pytest.fixture
def system_bus():
    """A private system bus under the shipped policy, with no logind."""
    if os.geteuid() != 0:
        pytest.skip("only root can connect as other users")
    with tempfile.TemporaryDirectory() as folder:
        os.chmod(folder, 0o755)
        with Bus(folder, config=SOURCE / "tests/support/system.conf") as system:
            yield system


@pytest.fixture
def connect():
    """Connects a client to a bus, as ourselves or as a named user."""
    clients = []

    def make(bus, user=None):
        clients.append(Client(bus.address, uid=user and pwd.getpwnam(user).pw_uid))
        return clients[-1]
    yield make
    for client in clients:
        client.close()


@pytest.fixture
def recordings():
    """Recordings of real hardware, which are not part of this repository."""
    if not RECORDINGS.is_dir():
        pytest.skip("no real recordings; GESTURED_RECORDINGS names their folder")
    return RECORDINGS


@pytest.fixture
def installed(tmp_path):
    return Installed(tmp_path / "root")
