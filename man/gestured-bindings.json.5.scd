gestured-bindings.json(5)

# NAME

gestured-bindings.json - commands to run on touch gestures

# SYNOPSIS

_$XDG_CONFIG_HOME/gestured/bindings.json_, by default under _~/.config_

_/etc/gestured/bindings.json_, for a user who has no such file

# DESCRIPTION

*gesturectl bind* reads this file and runs its commands, as the user and never
in the daemon. A unit keeps it running; see *UNITS*.

The file is JSON in UTF-8, of up to 1 MiB and nested at most 32 deep, and may
hold // comments. An unknown key is an error that names it.

The file is read again when it changes; if it is then wrong or missing, the
error is reported and the earlier bindings stay. *gesturectl bind --check* tests
it, and *gesturectl analyze --bindings* tries it on a recording.

```
{
  "bindings": [
    {"on": {"type": "swipe", "fingers": 4, "direction": "down"},
     "run": ["notify-send", "Swiped"]}
  ]
}
```

The program under the fingers gets the same touches, unless a binding has
*consume*.

# THE FILE

*bindings*
	A list of up to 1000 bindings.

*zones*
	A list of up to 64 zones, for bindings to name.

*rotation*
	"auto", or 0, 90, 180 or 270: how the desktop turns the screen, on top of the
	device's own rotation in *gestured.json*(5). 90 is *xrandr --rotate left* and
	sway's *transform 270*; 270 is *--rotate right* and sway's *transform 90*.

	"auto" follows the first touchscreen's output as it turns, on Wayland and X11.
	That is the output in the touchscreen's udev property WL_OUTPUT, else one of
	its size, else a built-in one, else the first that *gestured-outputs*(1)
	lists. All touchscreens get the same rotation.

*touchpads*
	If true, bindings hear touchpads too. Those have holds, swipes and pinches,
	but no edges or zones, and scrolling is a two-finger swipe.

*multi_tap_ms*
	How long a tap waits for another to land. The default is the daemon's setting
	of this name.

# A BINDING

*on*
	The conditions, all of which the gesture must meet.

*run*
	The program, found through PATH, and its arguments. There is no shell; for
	one, write ["sh", "-c", "..."].

*name*
	A name for messages. The default is the binding's number and program.

*repeat_mm*
	For a swipe or pinch: fire for each stretch of this length, 1 mm or more,
	while the fingers move, instead of once at the end. *direction*, *pinch* and
	*twist* then apply to each stretch, so turning back fires the opposite
	binding. A pinch's stretch is a change in the distance between its fingers, or
	the arc that one makes around the other. On a touchpad they are taken to start
	40 mm apart. Nothing fires while the touch may still become a tap, nor in its
	first 210 ms if a swipe or pinch of more fingers is bound.

*final*
	If true, bindings further down the file do not fire once this one has, for
	the same gesture or stretch.

*consume*
	If true, and *gestured-filter*(8) runs, the desktop does not hear the
	gesture. Only *type*, *fingers*, *edge*, *zone* and *device* decide that, so
	a swipe the other way is kept from it too, and three or more fingers are
	whatever they do. Give *fingers*: without it, one finger is consumed as well.
	Anything but an edge or three or more fingers needs positions. Without the
	filter the binding fires as usual, and *bind* says once how to turn it on.

# CONDITIONS

Only *type* is required. A condition that is left out matches anything.

*type*
	_tap_, _hold_, _swipe_, _pinch_ or a drawn _shape_; _idle_, when no
	touchscreen has been touched for *seconds*; or _active_, the first touch after
	5 seconds without one. The last two take no other condition, and
	*org.gestured.Gestures1*(5) has their exact rules.

*name*
	For a shape, which requires it: one of *gestured-shapes.json*(5), which is
	read again when it changes. Every shape of that file competes for a drawing,
	with those ready shapes that are bound. A shape may also have *device* and
	*zone*. Its strokes fire the bindings of one-finger swipes too.

*fingers*
	1 to 10.

*direction*
	For a swipe: _left_, _right_, _up_ or _down_, each a quarter of the compass,
	or _up-left_, _up-right_, _down-left_ or _down-right_, each an eighth.

*edge*
	For a swipe: it came in from the _left_, _right_, _top_ or _bottom_ edge, or
	from _none_.

*count*
	For a tap: 1, 2 for a double tap, and so on.

*pinch*
	For a pinch: _in_ or _out_, by at least 9%.

*twist*
	For a pinch: _clockwise_ or _counterclockwise_, by at least 22.5 degrees.
	When fingers both spread and turn, the lesser movement counts only if it is
	at least half of the greater.

*min_distance_mm*
	For a swipe or pinch: its centre ends at least this far from its start. This
	replaces the daemon's *shortcut_mm*; see *WHEN BINDINGS FIRE*.

*hold_ms*
	For a hold: it has lasted this long since its last finger landed. No hold
	begins before the daemon's own *hold_ms*, 400 by default.

*seconds*
	For _idle_, which requires it: from 5 to 1000000.

*device*
	A name from *gesturectl devices*, in which \* and ? are wildcards, or a
	number, which can change when devices are plugged in.

*zone*
	The name of the zone in which the centre of the fingers started.

# A ZONE

*name*
	Unique, and at most 63 bytes.

*x*, *y*, *width*, *height*
	A rectangle, in fractions of the screen from its top left as the viewer sees
	it.

A zone is only a condition. Zones may overlap, bindings without one apply inside
them too, and a gesture stays whole when some of its fingers land in one.

# WHEN BINDINGS FIRE

A hold or idleness fires when its time is reached, and the other gestures at
their end, never on a cancel. Gestures made at the same time fire each on its
own, and those under way go on when the file is saved.

A shape waits half a second only if it could be the start of one with more
strokes.

Accidents do not fire. A gesture of a kind that can be a shortcut must be one, as
*gestured*(8) defines them, so it fires the same bindings for every user. Any
other swipe must travel the daemon's *shortcut_mm*, 15 by default. A binding with
*min_distance_mm* or *repeat_mm* is exempt from both rules.

Every binding that matches fires once, in the file's order, except that:

- It follows a *final* one that has fired.
- A straight *direction* gives way to a diagonal that matches, if both or
  neither have *repeat_mm*.
- A tap with no *count* gives way to a double or higher tap that matches.
- If a higher *count* is bound for the same fingers and place, a tap waits to
  see whether another follows, and fires only if none does. That takes
  *multi_tap_ms*. For a user who hears only shortcuts, it also takes as long as
  the slowest tap can: about 750 ms with the daemon's default thresholds.
- A gesture that is heard over 2 seconds late, after a stall, is skipped. The
  latest _idle_ or _active_ still fires.

# COMMANDS

Commands run side by side and nothing waits for them. One that fails is reported
on standard error. A binding is skipped while 256 of its commands still run, or
768 of all. Commands go on when *gesturectl bind* stops.

Repeats run in turn: each waits for the one before, whether of its own binding
or of that for another direction of the same gesture. Up to 100 wait. A command
that runs for over 10 seconds loses its turn, and those behind it are dropped.

# WHO MAY BIND WHAT

A binding for a shortcut, _idle_ or _active_ needs no set-up. Any other, and every
binding with a *zone*, a diagonal, *min_distance_mm* or *repeat_mm*, needs touch
positions; see WHO MAY LISTEN in *gestured*(8). Without them it is reported by
name and the other bindings keep working; one that merely leaves out *fingers*
still fires for shortcuts. Restart the unit once they are allowed.

# ENVIRONMENT

A command gets each field of the event, as in *org.gestured.Gestures1*(5), in a
variable of that name in capitals after *GESTURED\_*: *GESTURED_TYPE*,
*GESTURED_FINGERS*, *GESTURED_DIRECTION*, *GESTURED_SCALE*, *GESTURED_X* and so
on. *GESTURED_BINDING* is the binding's name. Lists are separated by spaces, and
a point is written _x_,_y_.

For a shape, *GESTURED_SHAPE* is its name, and the position is its middle.

A field that does not apply is unset, as are positions and travel for a user who
hears only shortcuts.

# UNITS

*gestured-bind.service*
	A user unit, which runs from the user's first login.

*gestured-bind@*_USER_*.service*
	A system unit, which runs as _USER_ from boot: for a kiosk's account. Unless
	that has the active session, it must be in *trusted_users* of
	*gestured.json*(5). Enable only one of the two units for a user.

Both wait for a missing or wrong file to be saved, and for the daemon to start.
Each command gets the environment that the user's service manager has at that
moment, if one is running, beside what the unit itself sets.

Most desktops put their variables there as they start. For one that does not, add
this to its autostart, with any other variable that your commands need:

```
systemctl --user import-environment DISPLAY WAYLAND_DISPLAY SWAYSOCK
```

# EXAMPLE

```
{
  "zones": [
    {"name": "corner", "x": 0, "y": 0, "width": 0.1, "height": 0.1},
    {"name": "strip", "x": 0.9, "y": 0, "width": 0.1, "height": 1}
  ],
  "bindings": [
    {"name": "maintenance",
     "on": {"type": "hold", "hold_ms": 3000, "zone": "corner"},
     "run": ["xterm"]},
    {"on": {"type": "swipe", "direction": "up", "zone": "strip"},
     "repeat_mm": 10,
     "run": ["pactl", "set-sink-volume", "@DEFAULT_SINK@", "+5%"]},
    {"on": {"type": "pinch", "fingers": 4, "pinch": "in"},
     "run": ["sh", "-c", "notify-send $GESTURED_SCALE"]}
  ]
}
```

# SEE ALSO

*gesturectl*(1), *gestured-outputs*(1), *gestured*(8), *gestured-filter*(8),
*gestured.json*(5), *gestured-shapes.json*(5)
