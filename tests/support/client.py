"""A subscriber written from the manual alone, which reads only when a test asks it to."""

import collections
import os
import socket
import struct

import jeepney
from jeepney.io.blocking import open_dbus_connection
from programs import NAME, PATH, PATIENCE

TYPES = ["tap", "hold", "swipe", "pinch", "touch"]
STREAM_TYPES = [*TYPES, "idle", "active"]
PHASES = ["begin", "update", "end", "cancel"]
DIRECTIONS = ["none", "left", "right", "up", "down"]
EDGES = ["none", "left", "right", "top", "bottom"]
NOTICES = [None, "Suspended", "Resumed", "Lost"]
REASONS = [None, "inactive", "locked", "no-logind", "not-member"]
RECORD = struct.Struct("=H6B4IQqq10d")
FINGER = struct.Struct("=ddQ")


class BusError(Exception):
    def __init__(self, name, message):
        super().__init__(f"{name}: {message}")
        self.name, self.message = name.rsplit(".", 1)[1], message


def variant(value):
    """A tuple is a variant already."""
    if isinstance(value, tuple):
        return value
    if isinstance(value, dict):
        return "a{sv}", vardict(value)
    if isinstance(value, list):
        if value and isinstance(value[0], dict):
            return "aa{sv}", [vardict(item) for item in value]
        return "as", value
    return {bool: "b", int: "i", float: "d", str: "s"}[type(value)], value


def vardict(values):
    return {key: variant(value) for key, value in values.items()}


def method_call(method, options):
    arguments = () if options is None else ("a{sv}", (vardict(options),))
    return jeepney.new_method_call(jeepney.DBusAddress(PATH, NAME, NAME), method, *arguments)


def plain(values):
    return {key: value for key, (_, value) in values.items()}


def decode_record(record):
    (_, kind, phase, direction, edge, flags, fingers, device, count, zone_bytes, _, number, time,
     duration, *numbers) = RECORD.unpack_from(record)
    event = {"type": STREAM_TYPES[kind], "phase": PHASES[phase], "id": number, "device": device,
             "time_us": time, "duration_us": duration, "fingers": fingers}
    rest = record[RECORD.size:]
    if flags & 2:
        listed = list(FINGER.iter_unpack(rest[:fingers * FINGER.size]))
        rest = rest[fingers * FINGER.size:]
        event |= {"points": [f[:2] for f in listed], "touches": [f[2] for f in listed]}
        event |= zip(["x", "y", "start_x", "start_y"], numbers[:4])
    if flags & 4:
        event |= zip(["dx_mm", "dy_mm", "vx_mm_s", "vy_mm_s"], numbers[4:8])
    if zone_bytes:
        event["zone"] = rest[:zone_bytes].decode()
    return event | {
        "tap": {"count": count},
        "swipe": {"direction": DIRECTIONS[direction], "edge": EDGES[edge],
                  "after_hold": bool(flags & 1)},
        "pinch": {"scale": numbers[8], "angle_deg": numbers[9], "after_hold": bool(flags & 1)},
    }.get(event["type"], {})


def decode_packet(packet):
    version, kind, detail = struct.unpack_from("=HHI", packet)
    assert version == 1
    if kind:
        return [{"signal": NOTICES[kind]} | ({"reason": REASONS[detail]} if detail else {})]
    events, packet = [], packet[8:]
    for _ in range(detail):
        size, = struct.unpack_from("=H", packet)
        events.append(decode_record(packet[:size]))
        packet = packet[size:]
    return events


def outline(heard):
    """'swipe 2 end' or 'Suspended locked' for everything but the updates."""
    return [f"{item['type']} {item['fingers']} {item['phase']}" if "type" in item
            else f"{item['signal']} {item.get('reason', '')}".strip()
            for item in heard if item.get("phase") != "update"]


class Client:
    """What it hears is an event's fields, or {"signal": NAME, ...} for any other news."""

    def __init__(self, address="SYSTEM", uid=None):
        own = os.geteuid()
        os.seteuid(own if uid is None else uid)
        try:
            self.connection = open_dbus_connection(address, enable_fds=True, auth_timeout=PATIENCE)
        finally:
            os.seteuid(own)
        self.heard = collections.deque()
        self.stream = None
        self.answers_pings = True

    def close(self):
        self.connection.close()
        if self.stream:
            self.stream.close()

    def receive(self):
        message = self.connection.receive(timeout=PATIENCE)
        member = message.header.fields.get(jeepney.HeaderFields.member)
        if member == "Ping" and self.answers_pings:
            self.connection.send(jeepney.new_method_return(message))
        elif message.header.fields.get(jeepney.HeaderFields.interface) == NAME:
            fields = {"reason": message.body[0]} if member == "Suspended" else {}
            if message.body and isinstance(message.body[0], dict):
                fields = plain(message.body[0])
            is_event = fields.get("type") == member.lower()
            self.heard.append(fields if is_event else {"signal": member} | fields)
        return message

    def request(self, message):
        serial = next(self.connection.outgoing_serial)
        self.connection.send(message, serial=serial)
        while (reply := self.receive()).header.fields.get(
                jeepney.HeaderFields.reply_serial) != serial:
            pass
        if reply.header.message_type == jeepney.MessageType.error:
            raise BusError(reply.header.fields[jeepney.HeaderFields.error_name], *reply.body)
        return reply.body[0] if reply.body else None

    def call(self, method, options=None):
        return self.request(method_call(method, options))

    def send(self, method, options=None):
        """Returns the call's serial, and reads nothing."""
        serial = next(self.connection.outgoing_serial)
        self.connection.send(method_call(method, options), serial=serial)
        return serial

    def subscribe(self, **options):
        self.call("Subscribe", options)
        return self

    def open_stream(self, **options):
        self.stream = socket.socket(fileno=self.call("OpenStream", options).to_raw_fd())
        self.stream.settimeout(PATIENCE)
        return self

    def match(self, rule):
        self.request(jeepney.message_bus.AddMatch(rule))
        return self

    def status(self):
        return plain(self.call("GetStatus"))

    def devices(self):
        return [plain(device) for device in self.call("ListDevices")]

    def next(self):
        while not self.heard:
            if not self.stream:
                self.receive()
            elif packet := self.stream.recv(1 << 17):
                self.heard.extend(decode_packet(packet))
            else:
                raise EOFError("the stream has ended")
        return self.heard.popleft()

    def until(self, **fields):
        """All that is heard up to and including the first item that has all of `fields`."""
        heard = [self.next()]
        while not fields.items() <= heard[-1].items():
            heard.append(self.next())
        return heard

    def rest(self):
        """All that the daemon has sent so far."""
        self.status()
        if self.stream:
            self.stream.setblocking(False)
            try:
                while packet := self.stream.recv(1 << 17):
                    self.heard.extend(decode_packet(packet))
            except BlockingIOError:
                pass
            self.stream.settimeout(PATIENCE)
        heard = list(self.heard)
        self.heard.clear()
        return heard
