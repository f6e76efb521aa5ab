"""Devices other than the protocol B panel of fingers.py, driven in the same way."""

from fingers import (BTN_TOUCH, EV_ABS, EV_KEY, EV_SYN, SLOT, TRACKING_ID, UNITS_PER_MM, X, Y,
                     Panel, bitmap_lines)

SYN_MT_REPORT, SYN_DROPPED = 2, 3
ABS_X, ABS_Y = 0, 1
POINTER, DIRECT, BUTTONPAD = 0, 1, 2
BTN_LEFT, BTN_GAMEPAD, BTN_TOOL_PEN, BTN_STYLUS = 0x110, 0x130, 0x140, 0x14B
BTN_TOOL_FINGERS = [0x145, 0x14D, 0x14E, 0x14F, 0x148]


def describe(name, axes, keys=(BTN_TOUCH,), properties=(DIRECT,)):
    """evemu text. `axes` maps a code to its (minimum, maximum, resolution)."""
    lines = ["# EVEMU 1.3", f"N: {name}", "I: 0003 1234 5678 0001"]
    lines += bitmap_lines("P:", properties, 8)
    lines += bitmap_lines("B: 00", [EV_SYN, EV_KEY, EV_ABS], 8)
    lines += bitmap_lines("B: 01", keys, 96)
    lines += bitmap_lines("B: 03", axes, 8)
    lines += [f"A: {code:02x} {low} {high} 0 0 {units}"
              for code, (low, high, units) in axes.items()]
    return "\n".join(lines) + "\n"


class OtherPanel(Panel):
    def axes(self, *pairs):
        return {code: (0, side * UNITS_PER_MM - 1, UNITS_PER_MM)
                for pair in pairs for code, side in zip(pair, self.size)}

    def apply(self, changes):
        self.fingers = {slot: point for slot, point in (self.fingers | changes).items() if point}

    def position(self, codes, point):
        for code, value in zip(codes, point):
            self.event(EV_ABS, code, round(value * UNITS_PER_MM))
        return self


class AnonymousPanel(OtherPanel):
    """Protocol A, with its contacts in changing order and the last lift only in BTN_TOUCH."""

    def description(self):
        return describe(self.name, self.axes((ABS_X, ABS_Y), (X, Y)))

    def frame(self, changes):
        was_touched = bool(self.fingers)
        self.apply(changes)
        for point in list(self.fingers.values())[::-1 if len(self.lines) % 3 else 1]:
            self.position((X, Y), point).event(EV_SYN, SYN_MT_REPORT, 0)
        if bool(self.fingers) != was_touched:
            self.event(EV_KEY, BTN_TOUCH, int(not was_touched))
        return self.event(EV_SYN, 0, 0)


class SingleTouchPanel(OtherPanel):
    def description(self):
        return describe(self.name, self.axes((ABS_X, ABS_Y)))

    def frame(self, changes):
        self.apply(changes)
        for point in self.fingers.values():
            self.position((ABS_X, ABS_Y), point)
        return self.event(EV_KEY, BTN_TOUCH, len(self.fingers)).event(EV_SYN, 0, 0)


class Touchpad(OtherPanel):
    def __init__(self, name="Test Touchpad", size=(130, 90), **options):
        super().__init__(name, size, slots=5, **options)

    def description(self):
        axes = self.axes((ABS_X, ABS_Y), (X, Y)) | {SLOT: (0, 4, 0), TRACKING_ID: (0, 65535, 0)}
        return describe(self.name, axes, [BTN_LEFT, BTN_TOUCH, *BTN_TOOL_FINGERS],
                        [POINTER, BUTTONPAD])

    def frame(self, changes):
        super().frame(changes).lines.pop()
        for count, tool in enumerate(BTN_TOOL_FINGERS, 1):
            self.event(EV_KEY, tool, int(count == len(self.fingers)))
        return self.event(EV_SYN, 0, 0)


PLANE = {ABS_X: (0, 2999, 10), ABS_Y: (0, 1999, 10)}
MULTITOUCH = {SLOT: (0, 9, 0), X: (0, 2999, 10), Y: (0, 1999, 10), TRACKING_ID: (0, 65535, 0)}

PEN = describe("Test Pen", PLANE, [BTN_TOUCH, BTN_TOOL_PEN, BTN_STYLUS])
GAMEPAD = describe("Test Gamepad", PLANE | MULTITOUCH, [BTN_TOUCH, BTN_GAMEPAD], [])
KEYBOARD = describe("Test Keyboard", PLANE | MULTITOUCH, [*range(1, 64), BTN_TOUCH])
