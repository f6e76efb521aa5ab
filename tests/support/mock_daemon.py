"""Stands in for gestured on a session bus, to do on cue what the real one does rarely or never.

It prints each method call as a JSON line and leaves it unanswered. Each line of its standard input
is a JSON list: a method of Mock, and its arguments. With --stranger it does not take the name.
"""

import json
import socket
import struct
import sys

from gi.repository import Gio, GLib
from programs import NAME

BROKER = "org.freedesktop.DBus"
TYPES = ["tap", "hold", "swipe", "pinch", "touch", *[None] * 99, "later-type"]
PHASES = ["begin", "update", "end", "cancel"]
NOTICES = {"locked": (1, 2), "resumed": (2, 0), "lost": (3, 0),
           "later-kind": (99, 0), "later-reason": (1, 99)}


def packet(kind, detail, version=1):
    return struct.pack("=HHI", version, kind, detail)


class Mock:
    def __init__(self):
        self.bus = Gio.bus_get_sync(Gio.BusType.SESSION)
        self.bus.add_filter(self.on_message)
        self.call = self.stream = None
        self.answers = {}

    def on_message(self, _bus, message, incoming):
        if not incoming or message.get_message_type() != Gio.DBusMessageType.METHOD_CALL:
            return message
        if message.get_member() in self.answers:
            answer = Gio.DBusMessage.new_method_reply(message)
            answer.set_body(GLib.Variant.parse(None, self.answers[message.get_member()]))
            self.bus.send_message(answer, 0)
        elif message.get_body():
            self.call = message.get_sender(), message.get_serial()
        print(json.dumps({
            "method": message.get_member(), "sender": message.get_sender(),
            "serial": message.get_serial(),
            "options": message.get_body() and message.get_body().unpack()[0],
        }), flush=True)
        return None

    def own(self):
        self.bus.call_sync(BROKER, "/", BROKER, "RequestName", GLib.Variant("(su)", (NAME, 0)),
                           None, 0, -1)

    def send(self, message, destination):
        message.set_destination(destination)
        self.bus.send_message(message, 0)
        self.bus.flush_sync()

    def reply(self, body=None, fd=None, error=None):
        message = Gio.DBusMessage.new()
        kinds = Gio.DBusMessageType
        message.set_message_type(kinds.ERROR if error else kinds.METHOD_RETURN)
        message.set_reply_serial(self.call[1])
        if error:
            message.set_error_name(error)
        if body:
            message.set_body(body)
        if fd:
            message.set_unix_fd_list(Gio.UnixFDList.new_from_array([fd]))
        self.send(message, self.call[0])

    def open(self, *notices):
        self.stream, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
        for notice in notices:
            self.notice(notice)
        self.reply(GLib.Variant("(h)", (0,)), theirs.detach())

    def always_answer(self, method, body):
        """`body` is in GVariant's text form."""
        self.answers[method] = body

    def refuse(self, words):
        self.reply(GLib.Variant("(s)", (words,)), error=f"{BROKER}.Error.AccessDenied")

    def notice(self, name):
        self.stream.send(packet(*NOTICES[name]))

    def event(self, kind, phase, number, flags=2):
        """An event of one finger in the middle of the screen; with no flags, a touchpad's."""
        self.stream.send(packet(0, 1) + struct.pack(
            "=H6B4I3Q10d2dQ", 152, TYPES.index(kind), PHASES.index(phase), 0, 0, flags, 1, 1,
            0, 0, 0, number, 0, 0, .5, .5, .5, .5, 0, 0, 0, 0, 1, 0, .5, .5, number))

    def garble(self, version):
        self.stream.send(packet(0, 1, version))

    def answer_for_the_owner(self, sender, serial):
        self.call = sender, serial
        self.open()

    def announce_ownership(self, listener):
        signal = Gio.DBusMessage.new_signal("/org/freedesktop/DBus", BROKER, "NameOwnerChanged")
        signal.set_body(GLib.Variant("(sss)", (NAME, "", self.bus.get_unique_name())))
        self.send(signal, listener)


if __name__ == "__main__":
    mock = Mock()
    if "--stranger" not in sys.argv:
        mock.own()
    print("Ready", file=sys.stderr, flush=True)
    for line in sys.stdin:
        method, *arguments = json.loads(line)
        getattr(mock, method)(*arguments)
        print(f"Did {method}", file=sys.stderr, flush=True)
