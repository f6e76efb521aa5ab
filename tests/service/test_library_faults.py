"""libgestured against a daemon that refuses, dawdles or talks nonsense, and against strangers."""

import json
import signal
import sys

import pytest
from probe import Probe, story
from programs import SOURCE


class Mock:
    def __init__(self, bus, *arguments):
        self.process = bus.start(sys.executable, SOURCE / "tests/support/mock_daemon.py",
                                 *arguments)
        self.process.said("Ready")

    def called(self, method):
        return self.process.json_until(method=method)[-1]

    def do(self, *command):
        self.process.write(json.dumps(command) + "\n")


@pytest.fixture
def mock(bus):
    return Mock(bus)


@pytest.fixture
def game(bus, mock):
    """A game that has seen a swipe begin."""
    probe = Probe(bus)
    mock.called("OpenStream")
    mock.do("open")
    probe.state("active")
    mock.do("event", "touch", "begin", 1)
    mock.do("event", "swipe", "begin", 2)
    probe.until(type="swipe")
    return probe


CANCELS = ["swipe cancel", "touch cancel"]


def test_a_daemon_that_does_not_answer_stalls_no_frame(bus, mock):
    game = Probe(bus)
    mock.called("OpenStream")
    assert "gestured" in game.do("frames 100")[-3]["reason"]
    mock.do("open")
    game.state("active")


def test_a_bus_that_does_not_answer_stalls_no_frame(bus, mock):
    bus.broker.popen.send_signal(signal.SIGSTOP)
    try:
        game = Probe(bus)
        game.state("connecting")
        game.do("zone a 0 0 1 1")
        game.do("frames 100")
    finally:
        bus.broker.popen.send_signal(signal.SIGCONT)
    assert mock.called("OpenStream")["options"]["zones"][0]["name"] == "a"


def test_a_refusal_is_the_reason_and_other_options_are_tried(bus, mock):
    game = Probe(bus)
    mock.called("OpenStream")
    mock.do("refuse", "join the group\x1b[2J")
    reason = game.state("denied")["reason"]
    assert reason.startswith("join the group") and "\x1b" not in reason

    game.do("zone a 0 0 1 1")
    mock.called("OpenStream")
    mock.do("open")
    game.state("active")


def test_refused_changes_end_the_subscription(game, mock):
    game.do("zone a 0 0 1 1")
    mock.called("SetOptions")
    mock.do("refuse", "no zones")
    assert story(game.until(state="denied", reason="no zones")) == CANCELS
    mock.called("Unsubscribe")


def test_changes_wait_for_one_another_and_repeats_are_not_sent(game, mock):
    for name in "abccc":
        game.do(f"zone {name} 0 0 1 1")
    for name in "ac":
        assert mock.called("SetOptions")["options"]["zones"][0]["name"] == name
        mock.do("reply")
    game.do("zone c 0 0 1 1")
    game.do("zone d 0 0 1 1")
    assert mock.called("SetOptions")["options"]["zones"][0]["name"] == "d"


def test_a_stream_that_starts_suspended_is_never_active(bus, mock):
    game = Probe(bus)
    mock.called("OpenStream")
    mock.do("open", "locked")
    lines = game.until(state="suspended")
    assert "locked" in lines[-1]["reason"]
    assert "active" not in [line["state"] for line in lines]
    mock.do("notice", "resumed")
    assert game.state("active")["reason"] == ""


@pytest.mark.parametrize("notice, outcome", [("locked", {"state": "suspended"}),
                                             ("lost", {"state": "active", "losses": 1})])
def test_a_notice_leaves_nothing_open(game, mock, notice, outcome):
    mock.do("notice", notice)
    assert story(game.until(**outcome)) == CANCELS


def test_what_a_later_daemon_adds_is_skipped(game, mock):
    mock.do("notice", "later-kind")
    mock.do("event", "later-type", "begin", 3)
    mock.do("event", "swipe", "end", 2)
    assert story(game.until(type="swipe")) == ["swipe end"]
    mock.do("notice", "later-reason")
    lines = game.until(state="suspended")
    assert story(lines) == ["touch cancel"]
    assert "gesturectl status" in lines[-1]["reason"]


LATER_DEVICES = """([{'id': <uint32 1>, 'name': <'Wand'>, 'kind': <'wand'>, 'protocol': <'C'>,
                      'size_source': <'magic'>, 'sparks': <[1, 2]>}],)"""


def test_words_that_a_later_daemon_adds_on_the_bus_are_no_error(bus, mock):
    mock.do("always_answer", "ListDevices", LATER_DEVICES)
    mock.process.said("Did always_answer")
    result = bus.ctl("devices", "--json")
    assert result.returncode == 0
    assert '"kind":"unknown"' in result.stdout


def test_a_touchpads_gestures_and_a_fed_mouse_go_on_side_by_side(bus, mock):
    mock.do("always_answer", "ListDevices", LATER_DEVICES.replace("'wand'", "'touchpad'"))
    mock.process.said("Did always_answer")
    game = Probe(bus)
    mock.called("OpenStream")
    mock.do("open")
    assert list(game.state("active")["devices"]) == ["Wand"]
    game.do("touchpads")
    game.do("down")
    mouse = game.until(type="touch", phase="begin")[-1]
    mock.do("event", "swipe", "begin", 1, 0)
    assert game.until(type="swipe", phase="begin")[-1]["id"] != mouse["id"]
    game.do("up")
    assert game.until(type="touch")[-1]["phase"] == "end"


@pytest.mark.parametrize("version, words", [(1, "damaged"), (2, "version 2")])
def test_nonsense_ends_the_stream_and_another_is_opened(game, mock, version, words):
    mock.do("garble", version)
    lines = game.until(state="no-daemon")
    assert story(lines) == CANCELS
    assert words in lines[-1]["reason"]
    mock.called("Unsubscribe")
    mock.called("OpenStream")
    mock.do("open")
    game.state("active")


def test_a_stranger_cannot_answer_for_the_daemon(bus, mock):
    game = Probe(bus)
    call = mock.called("OpenStream")
    Mock(bus, "--stranger").do("answer_for_the_owner", call["sender"], call["serial"])
    lines = game.until(state="no-daemon")
    assert "active" not in [line["state"] for line in lines]
    mock.called("OpenStream")
    mock.do("open")
    game.state("active")


def test_a_stranger_cannot_announce_itself_as_the_daemon(bus, mock):
    game = Probe(bus)
    call = mock.called("OpenStream")
    stranger = Mock(bus, "--stranger")
    stranger.do("announce_ownership", call["sender"])
    stranger.process.said("Did announce_ownership")
    game.do("frames 100")
    mock.do("open")
    game.state("active")
    assert stranger.process.output.empty()
