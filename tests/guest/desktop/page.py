"""A GTK page that fills the screen and prints what happens to it.

The upper three quarters are the buttons "left" and "right", and the rest is a slider.
"""

import gi

gi.require_version("Gtk", "3.0")
gi.require_version("Gdk", "3.0")
from gi.repository import Gdk, GLib, Gtk  # noqa: E402


def say(*words):
    print(*words, flush=True)


def place(event):
    """In hundredths of the page, whichever way it is turned."""
    _, x, y = event.get_root_coords()
    return round(100 * x / window.get_allocated_width()), \
        round(100 * y / window.get_allocated_height())


def watch(event):
    if event.type == Gdk.EventType.TOUCH_BEGIN:
        say("touch", *place(event))
    elif event.type == Gdk.EventType.TOUCH_END:
        say("lift")
    elif event.type == Gdk.EventType.BUTTON_PRESS and event.triggers_context_menu():
        say("menu", *place(event))
    elif event.type == Gdk.EventType.KEY_PRESS:
        say("key", Gdk.keyval_name(event.keyval))
    Gtk.main_do_event(event)


Gtk.Settings.get_default().props.gtk_enable_animations = False
# Xorg has no window manager here to make it fill the screen.
area = Gdk.Display.get_default().get_monitor(0).get_geometry()
window = Gtk.Window(default_width=area.width, default_height=area.height, decorated=False)
window.add_events(Gdk.EventMask.TOUCH_MASK)
grid = Gtk.Grid(row_homogeneous=True, column_homogeneous=True)
for column, name in enumerate(["left", "right"]):
    button = Gtk.Button(label=name)
    button.connect("clicked", lambda clicked: say("click", clicked.get_label()))
    grid.attach(button, column, 0, 1, 3)
slider = Gtk.Scale(adjustment=Gtk.Adjustment(upper=100, value=50), draw_value=False)
slider.connect("value-changed", lambda _: say("slider", round(slider.get_value())))
grid.attach(slider, 0, 3, 2, 1)
zoom = Gtk.GestureZoom(widget=window, propagation_phase=Gtk.PropagationPhase.CAPTURE)
zoom.connect("scale-changed", lambda _, scale: say("zoom", round(scale, 1)))

Gdk.event_handler_set(watch)
window.add(grid)
window.fullscreen()
window.show_all()
GLib.timeout_add(300, lambda: say("ready"))
Gtk.main()
