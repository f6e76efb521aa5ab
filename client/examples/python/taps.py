#!/usr/bin/python3
"""Prints each tap. It needs only python3-gi; pass --session for a daemon on the session bus."""

import sys

from gi.repository import Gio, GLib

NAME = "org.gestured.Gestures1"
PATH = "/org/gestured/Gestures1"


def main() -> None:
    kind = Gio.BusType.SESSION if "--session" in sys.argv else Gio.BusType.SYSTEM
    loop = GLib.MainLoop()
    handlers: list[int] = []

    def on_tap(*signal: GLib.Variant) -> None:
        tap, = signal[-1].unpack()
        print(f"{tap['fingers']}-finger tap at {tap['x']:.2f}, {tap['y']:.2f}", flush=True)

    # Runs again each time that the daemon restarts.
    def on_appeared(bus: Gio.DBusConnection, _name: str, owner: str) -> None:
        while handlers:
            bus.signal_unsubscribe(handlers.pop())
        # Anyone can send us a signal, so listen to the name's present owner alone.
        handlers.append(bus.signal_subscribe(owner, NAME, "Tap", PATH, None, 0, on_tap))
        options = GLib.Variant("(a{sv})", [{"types": GLib.Variant("as", ["tap"])}])
        try:
            bus.call_sync(owner, PATH, NAME, "Subscribe", options, None, 0, -1, None)
        except GLib.Error as error:
            print(error.message, file=sys.stderr)

    def on_vanished(_bus: Gio.DBusConnection, _name: str) -> None:
        print("Waiting for gestured", file=sys.stderr)

    Gio.bus_watch_name(kind, NAME, Gio.BusNameWatcherFlags.AUTO_START, on_appeared, on_vanished)
    loop.run()


if __name__ == "__main__":
    main()
