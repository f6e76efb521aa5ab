"""A user database that is slow or fails. The users daemon and bin are trusted."""

import pwd
import signal
import subprocess

import jeepney
import pytest
from client import BusError, outline
from fingers import Panel
from programs import SOURCE


@pytest.fixture
def fault(tmp_path):
    """The file whose presence makes look-ups of a user "stall" or "fail"."""
    return lambda kind, user: tmp_path / f"{kind}-{pwd.getpwnam(user).pw_uid}"


@pytest.fixture
def daemon(system_bus, tmp_path):
    shim, config = tmp_path / "slow_users.so", tmp_path / "config.json"
    subprocess.run(["cc", "-shared", "-fPIC", "-o", shim, SOURCE / "tests/support/slow_users.c"],
                   check=True)
    config.write_text('{"trusted_users": ["daemon", "bin"]}')
    system_bus.env |= {"LD_PRELOAD": str(shim), "SLOW_USERS": str(tmp_path),
                       "ASAN_OPTIONS": "verify_asan_link_order=0"}
    return system_bus.live_daemon(Panel(), config=config)


def test_a_stalled_look_up_holds_up_only_its_own_caller(system_bus, connect, daemon, fault):
    fault("stall", "daemon").touch()
    waiting = connect(system_bus, "daemon")
    serials = [waiting.send("Subscribe", {}), waiting.send("Unsubscribe")]
    waiting.request(jeepney.message_bus.GetId())

    other = connect(system_bus, "bin").open_stream(types=["touch"])
    daemon.play(Panel().tap(50, 50))
    assert outline(other.until(phase="end")) == ["touch 1 begin", "touch 1 end"]
    assert other.status()["subscribers"] == 1

    fault("stall", "daemon").unlink()
    replies = [waiting.receive().header for _ in serials]
    assert [reply.fields[jeepney.HeaderFields.reply_serial] for reply in replies] == serials
    assert {reply.message_type for reply in replies} == {jeepney.MessageType.method_return}


def test_a_look_up_that_never_answers_grants_nothing(system_bus, connect, daemon, fault):
    fault("stall", "daemon").touch()
    client = connect(system_bus, "daemon")
    with pytest.raises(BusError, match="AccessDenied.*user database does not answer"):
        client.subscribe()
    assert client.status()["access"] == "shortcuts"
    assert daemon.stop() == 0


@pytest.mark.parametrize("kind", ["stall", "fail"])
def test_after_a_reload_rights_lapse_until_they_are_confirmed(
        system_bus, connect, daemon, fault, kind):
    client = connect(system_bus, "daemon").subscribe()
    fault(kind, "daemon").touch()
    daemon.popen.send_signal(signal.SIGHUP)
    assert client.next() == {"signal": "Suspended", "reason": "not-member"}
    fault(kind, "daemon").unlink()
    assert client.next() == {"signal": "Resumed"}


def test_a_failure_for_a_new_call_leaves_a_subscription_alone(system_bus, connect, daemon, fault):
    client = connect(system_bus, "daemon").subscribe(types=["touch"])
    fault("fail", "daemon").touch()
    assert client.status()["access"] == "shortcuts"
    daemon.play(Panel().tap(50, 50))
    assert outline(client.until(phase="end")) == ["touch 1 begin", "touch 1 end"]
