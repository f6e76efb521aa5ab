from programs import GESTURECTL


def test_an_unknown_verb_is_wrong_usage(bus):
    result = bus.run(GESTURECTL, "frobnicate")
    assert result.returncode == 2
    assert result.stdout == ""
    assert len(result.stderr.splitlines()) == 1


def test_help_is_also_a_verb(bus):
    for words in [], ["record"]:
        result = bus.run(GESTURECTL, "help", *words)
        assert result.returncode == 0
        assert result.stdout == bus.run(GESTURECTL, *words, "--help").stdout
    assert '"frobnicate" is not a verb' in bus.run(GESTURECTL, "help", "frobnicate").stderr
