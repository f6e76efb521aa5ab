from programs import GESTURECTL


def test_an_unknown_verb_is_wrong_usage(bus):
    result = bus.run(GESTURECTL, "frobnicate")
    assert result.returncode == 2
    assert result.stdout == ""
    assert len(result.stderr.splitlines()) == 1
