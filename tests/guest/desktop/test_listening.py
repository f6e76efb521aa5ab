"""Without the filter, gestured only listens."""


def test_the_page_and_a_subscriber_both_hear_a_tap(page, screen, panel, start):
    monitor = start("gesturectl", "monitor", "--json")
    page.heard()
    screen.play(panel.tap(75, 100))
    assert page.heard() == ["touch 25 50", "lift", "click left"]
    monitor.json_until(type="tap")
