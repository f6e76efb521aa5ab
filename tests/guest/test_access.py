"""Each row of the access table, with real logins. alice is in the group; bob is not."""

import json

import pytest
from client import TYPES, BusError, outline
from machine import Login, as_user, run
from programs import wait_until


@pytest.fixture(scope="module", autouse=True)
def membership(alice, bob):
    # After the login, to show that joining needs no new one.
    run("usermod", "-aG", "gestures", "alice")
    yield
    run("gpasswd", "--delete", "alice", "gestures")


@pytest.fixture
def swipe(connect, screen, panel):
    """Plays a three-finger swipe, and returns once the daemon has dealt with it."""
    witness = connect().open_stream(types=["touch"])

    def play(finish_only=False):
        if not finish_only:
            panel.row(150, 50, 3)
        screen.play(panel.move(dict.fromkeys(panel.fingers, (0, 40)), 60).wait(20).up())
        for _ in range(3):
            witness.until(phase="end")
    return play


def seat(login, client):
    login.activate()
    wait_until(lambda: client.status()["suspension"] == "none", "the seat")
    return client


WHOLE = ["swipe 3 begin", "swipe 3 end"]


def test_root_and_a_trusted_service_hear_whoever_is_seated(connect, configure, swipe, bob):
    configure({"trusted_users": ["kiosk"]})
    bob.activate()
    bob.set_locked(True)
    clients = [connect().subscribe(), connect("kiosk").subscribe(), connect("kiosk").open_stream()]
    swipe()
    bob.set_locked(False)
    for client in clients:
        heard = client.rest()
        assert outline(heard) == WHOLE and "points" in heard[-1]


def test_switching_user_moves_the_right_to_listen(connect, swipe, alice, bob):
    member = seat(alice, connect("alice")).subscribe()
    other = connect("bob").open_stream(positions=False)
    swipe()
    assert outline(member.rest()) == WHOLE
    assert outline(other.rest()) == ["Suspended inactive"]
    assert "frames" in member.status()

    seat(bob, other)
    swipe()
    assert outline(member.rest()) == ["Suspended inactive"]
    assert outline(other.rest()) == ["Resumed", "swipe 3 end"]
    assert "frames" not in member.status() and "frames" not in other.status()


@pytest.mark.parametrize("transport", ["subscribe", "open_stream"])
@pytest.mark.parametrize("reason", ["inactive", "locked"])
def test_losing_access_in_mid_gesture_is_a_cancel_then_silence(
        connect, screen, panel, swipe, alice, bob, transport, reason):
    client = getattr(seat(alice, connect("alice")), transport)(types=["swipe", "touch"])
    screen.play(panel.row(150, 50, 3).move(dict.fromkeys(range(3), (0, 20)), 60))
    client.until(type="swipe", phase="begin")

    bob.activate() if reason == "inactive" else alice.set_locked(True)
    assert outline(client.until(signal="Suspended")) == [
        "swipe 3 cancel", *["touch 1 cancel"] * 3, f"Suspended {reason}"]
    swipe(finish_only=True)
    screen.play(panel.row(150, 50, 3))
    assert client.rest() == []

    alice.activate() if reason == "inactive" else alice.set_locked(False)
    assert client.next() == {"signal": "Resumed"}
    swipe(finish_only=True)
    assert client.rest() == []
    swipe()
    assert "swipe 3 end" in outline(client.rest())


def test_switching_to_a_locked_session_never_resumes(connect, swipe, alice, bob):
    bob.activate()
    alice.set_locked(True)
    client = connect("alice").subscribe()
    alice.activate()
    heard = client.until(reason="locked")
    swipe()
    heard += client.rest()
    alice.set_locked(False)
    assert outline(heard) == ["Suspended inactive", "Suspended locked"]


def test_anyone_else_gets_shortcuts_that_cannot_spell(connect, start, screen, panel, swipe, bob):
    client = seat(bob, connect("bob"))
    with pytest.raises(BusError, match="AccessDenied.*usermod -aG gestures bob"):
        client.subscribe()
    client.subscribe(positions=False)
    monitor = start(*as_user("bob", "gesturectl", "monitor", "--json"))
    monitor.said("usermod")
    root = connect()
    wait_until(lambda: root.status()["subscribers"] == 3, "the monitor")
    screen.play(panel.tap(50, 50).wait(100).swipe(100, 100, 50, 0, ms=60).wait(100))
    swipe()
    shortcut, = client.rest()
    assert json.loads(monitor.line()) == shortcut
    assert shortcut.keys() == {"type", "phase", "id", "device", "time_us", "duration_us",
                               "fingers", "direction", "edge", "after_hold"}
    assert (shortcut["id"], shortcut["fingers"], shortcut["direction"]) == (1, 3, "down")


def test_a_bystander_with_a_match_all_rule_hears_nothing(connect, swipe, alice):
    listener = seat(alice, connect("alice")).subscribe(types=TYPES)
    bystanders = [connect(user).match("").match("type='signal'") for user in ["alice", "bob"]]
    swipe()
    assert "swipe 3 end" in outline(listener.rest())
    assert [bystander.rest() for bystander in bystanders] == [[], []]


def test_leaving_the_group_counts_from_the_next_reload(connect, swipe, alice):
    client = seat(alice, connect("alice")).subscribe()
    run("gpasswd", "--delete", "alice", "gestures")
    run("systemctl", "reload", "gestured")
    swipe()
    heard = client.rest()
    run("usermod", "-aG", "gestures", "alice")
    assert outline(heard) == ["Suspended not-member"]


def test_a_login_on_the_console_that_is_showing_counts_at_once(connect):
    run("useradd", "carol")
    client = connect("carol").subscribe(positions=False)
    run("chvt", 5)
    for _ in range(3):
        client.until(reason="inactive")
        login = Login("carol", 5)
        client.until(signal="Resumed")
        login.log_out()
        wait_until(lambda: "login-carol" not in run("systemctl", "list-units").stdout
                   and "carol" not in run("loginctl").stdout, "the logout")


def test_a_greeter_is_someone_else(connect, swipe, alice):
    client = seat(alice, connect("alice")).subscribe()
    run("systemd-run", "--collect", "--unit=greeter", "--uid=alice", "-p", "PAMName=login",
        "-p", "TTYPath=/dev/tty4", "-p", "StandardInput=tty", "-E", "XDG_SEAT=seat0",
        "-E", "XDG_VTNR=4", "-E", "XDG_SESSION_CLASS=greeter", "sleep", "infinity")
    wait_until(lambda: "tty4" in run("loginctl").stdout, "the greeter")
    run("chvt", 4)
    wait_until(lambda: run("loginctl", "show-session", "-P", "Class", run(
        "loginctl", "show-seat", "-P", "ActiveSession", "seat0").stdout.strip(),
        check=False).stdout == "greeter\n", "the greeter's turn")
    swipe()
    assert outline(client.rest()) == ["Suspended inactive"]


def test_without_logind_only_the_first_row_is_served(connect, swipe, alice):
    client = seat(alice, connect("alice")).subscribe()
    run("systemctl", "stop", "systemd-logind")
    assert client.next() == {"signal": "Suspended", "reason": "no-logind"}
    swipe()
    assert client.rest() == []
    run("systemctl", "start", "systemd-logind")
    client.until(signal="Resumed")
    swipe()
    assert outline(client.rest()) == WHOLE
