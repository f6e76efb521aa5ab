"""A stand-in for `systemd --user`, whose Environment is the lines of a file.

Usage: mock_manager.py RUNTIME_DIR FILE
"""

import sys
from pathlib import Path

from gi.repository import Gio, GLib

INTERFACE = Gio.DBusNodeInfo.new_for_xml("""
<node><interface name="org.freedesktop.systemd1.Manager">
  <property name="Environment" type="as" access="read"/>
</interface></node>""").interfaces[0]
connections = []


def environment(*_):
    return GLib.Variant("as", Path(sys.argv[2]).read_text().splitlines())


def on_connection(_, connection):
    connections.append(connection)
    connection.register_object("/org/freedesktop/systemd1", INTERFACE, None, environment, None)
    return True


path = Path(sys.argv[1], "systemd/private")
path.parent.mkdir(exist_ok=True)
path.unlink(missing_ok=True)
server = Gio.DBusServer.new_sync(f"unix:path={path}", 0, Gio.dbus_generate_guid(), None, None)
server.connect("new-connection", on_connection)
server.start()
print("ready", flush=True)
GLib.MainLoop().run()
