import json

import pytest
from client import Client
from fingers import Panel
from machine import CONFIG, SHARE, Device, Login, run, uid
from programs import Process, wait_until


@pytest.fixture
def connect():
    """Connects a client to the system bus, as root or as a named user."""
    clients = []

    def make(user="root"):
        clients.append(Client(uid=uid(user)))
        return clients[-1]
    yield make
    for client in clients:
        client.close()


@pytest.fixture
def start():
    """Starts a program, which is stopped after the test."""
    processes = []

    def make(*command, **options):
        processes.append(Process(command, **options))
        return processes[-1]
    yield make
    for process in processes:
        process.stop()


@pytest.fixture
def plug():
    """Plugs in a device, and unless told otherwise waits until the daemon lists it."""
    devices = []

    def listed():
        client = Client()
        try:
            return {device["node"] for device in client.devices()}
        finally:
            client.close()

    def make(description, expect_listed=True):
        devices.append(device := Device(description))
        if expect_listed:
            wait_until(lambda: device.node in listed(), "the daemon to list the device")
            return device
        return device.settle()
    yield make
    for device in devices:
        device.unplug()
    if devices:
        wait_until(lambda: not listed() & {device.node for device in devices}, "the unplug")


@pytest.fixture
def panel():
    return Panel(frame_ms=20)


@pytest.fixture
def screen(plug, panel):
    """The device to play `panel` into."""
    return plug(panel.description())


@pytest.fixture
def configure():
    """Writes the configuration and reloads the service."""
    def write(settings):
        CONFIG.parent.mkdir(exist_ok=True)
        CONFIG.write_text(json.dumps(settings))
        run("systemctl", "reload", "gestured")
    yield write
    if CONFIG.exists():
        CONFIG.unlink()
        run("systemctl", "reload", "gestured")


@pytest.fixture(scope="session")
def alice():
    return Login("alice", 2)


@pytest.fixture(scope="session")
def bob():
    return Login("bob", 3)


@pytest.fixture
def recordings():
    if not (SHARE / "recordings").is_dir():
        pytest.skip("no real recordings; GESTURED_RECORDINGS names their folder")
    return SHARE / "recordings"
