"""Finger scripts as evemu text: a protocol B panel, driven in millimetres and milliseconds."""

EV_SYN, EV_KEY, EV_ABS = 0, 1, 3
BTN_TOUCH = 0x14A
SLOT, X, Y, TOOL, TRACKING_ID = 0x2F, 0x35, 0x36, 0x37, 0x39
UNITS_PER_MM = 10


def bitmap_lines(prefix, bits, size):
    data = sum(1 << bit for bit in bits).to_bytes(size, "little")
    return [f"{prefix} {data[i:i + 8].hex(' ')}" for i in range(0, size, 8)]


class Panel:
    """Each call adds to the script and returns the panel, so that calls can be chained."""

    def __init__(self, name="Test Touchscreen", size=(300, 200), slots=10, frame_ms=10):
        self.name, self.size, self.slots, self.frame_ms = name, size, slots, frame_ms
        self.now_ms = 0
        self.fingers = {}
        self.lines = []
        self.last_id = 0

    def description(self):
        width, height = (side * UNITS_PER_MM - 1 for side in self.size)
        axes = {
            0: (width, UNITS_PER_MM), 1: (height, UNITS_PER_MM), SLOT: (self.slots - 1, 0),
            X: (width, UNITS_PER_MM), Y: (height, UNITS_PER_MM), TOOL: (2, 0),
            TRACKING_ID: (65535, 0),
        }
        lines = ["# EVEMU 1.3", f"N: {self.name}", "I: 0003 1234 5678 0001"]
        lines += bitmap_lines("P:", [1], 8)
        lines += bitmap_lines("B: 00", [EV_SYN, EV_KEY, EV_ABS], 8)
        lines += bitmap_lines("B: 01", [BTN_TOUCH], 96)
        lines += bitmap_lines("B: 03", axes, 8)
        lines += [f"A: {code:02x} 0 {top} 0 0 {units}" for code, (top, units) in axes.items()]
        return "\n".join(lines) + "\n"

    def take(self):
        """The events since the last take, for feeding a live stream."""
        text, self.lines = "".join(self.lines), []
        return text

    def text(self):
        return self.description() + "".join(self.lines)

    def save(self, path):
        path.write_text(self.text())
        return path

    def event(self, kind, code, value):
        seconds, micros = divmod(round(self.now_ms * 1000), 1_000_000)
        self.lines.append(f"E: {seconds}.{micros:06d} {kind:04x} {code:04x} {value}\n")
        return self

    def frame(self, changes):
        """One frame. `changes` maps a slot to its (x, y), or to None for a lift."""
        for slot, point in changes.items():
            self.event(EV_ABS, SLOT, slot)
            if point is None:
                del self.fingers[slot]
                self.event(EV_ABS, TRACKING_ID, -1)
                continue
            if slot not in self.fingers:
                self.last_id = (self.last_id + 1) % 65536
                self.event(EV_ABS, TRACKING_ID, self.last_id)
            self.fingers[slot] = point
            self.event(EV_ABS, X, round(point[0] * UNITS_PER_MM))
            self.event(EV_ABS, Y, round(point[1] * UNITS_PER_MM))
        self.event(EV_KEY, BTN_TOUCH, int(bool(self.fingers)))
        return self.event(EV_SYN, 0, 0)

    def wait(self, ms):
        self.now_ms += ms
        return self

    def down(self, *points):
        free = (slot for slot in range(self.slots) if slot not in self.fingers)
        return self.frame(dict(zip(free, points)))

    def up(self, *slots):
        return self.frame(dict.fromkeys(slots or list(self.fingers)))

    def move(self, travels, ms):
        """Moves each slot in `travels` by its (dx, dy), at an even speed."""
        starts = dict(self.fingers)
        steps = max(1, round(ms / self.frame_ms))
        for step in range(1, steps + 1):
            self.wait(ms / steps).frame({
                slot: (starts[slot][0] + dx * step / steps, starts[slot][1] + dy * step / steps)
                for slot, (dx, dy) in travels.items()
            })
        return self

    def row(self, x, y, fingers):
        return self.down(*((x + 20 * (i - (fingers - 1) / 2), y) for i in range(fingers)))

    def tap(self, x, y, fingers=1, ms=60):
        return self.row(x, y, fingers).wait(ms).up()

    def hold(self, x, y, fingers=1, ms=600):
        return self.tap(x, y, fingers, ms)

    def swipe(self, x, y, dx, dy, fingers=1, ms=200):
        self.row(x, y, fingers).move(dict.fromkeys(self.fingers, (dx, dy)), ms)
        return self.wait(self.frame_ms).up()

    def pinch(self, x, y, start_gap, end_gap, ms=200):
        self.down((x - start_gap / 2, y), (x + start_gap / 2, y))
        left, right = list(self.fingers)[-2:]
        each = (end_gap - start_gap) / 2
        return self.move({left: (-each, 0), right: (each, 0)}, ms).wait(self.frame_ms).up()
