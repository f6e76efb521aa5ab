"""What a claim on three fingers costs real people, and what it lets through."""

import pytest
from filter_trials import HEARD, episodes, leaks, lift_ms, rulings_by_episode, slide_ms
from programs import PEOPLE

pytestmark = pytest.mark.skipif(not PEOPLE.is_dir(),
                                reason="no real touches; GESTURED_PEOPLE names their folder")
HOLD_BACK_MS = 50


def test_one_finger_waits_only_for_its_press():
    alone = [episode for episode in episodes() if len(episode["contacts"]) == 1]
    assert len(alone) > 1000
    for start in range(0, len(alone), 2000):
        batch = alone[start:start + 2000]
        for episode, rulings in zip(batch, rulings_by_episode(batch)):
            [contact] = episode["contacts"]
            assert rulings[-1]["verdict"] in HEARD
            due = min(contact[0][0] + HOLD_BACK_MS, lift_ms(contact), slide_ms(contact))
            assert rulings[-1]["ms"] <= due + 0.001


def test_no_rolled_tap_or_pinch_is_swallowed():
    others = [episode for episode in episodes()
              if len(episode["contacts"]) > 1 and episode["meant"] != "tap5"]
    assert others
    for episode, rulings in zip(others, rulings_by_episode(others)):
        assert {ruling["verdict"] for ruling in rulings} <= HEARD | {"held"}
        assert sum(ruling["verdict"] in HEARD for ruling in rulings) == len(episode["contacts"])


def test_few_real_hands_leak_a_touch():
    count, leaked = leaks()["people"]
    assert leaked <= 0.05 * count
