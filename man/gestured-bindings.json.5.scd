gestured-bindings.json(5)

# NAME

gestured-bindings.json - commands to run on touch gestures

# SYNOPSIS

_$XDG_CONFIG_HOME/gestured/bindings.json_, by default under _~/.config_

# DESCRIPTION

*gesturectl bind* reads this file and runs its commands, as the user and never
in the daemon. The user unit *gestured-bind.service* keeps it running.

The file is JSON in UTF-8, of up to 1 MiB and nested at most 32 deep, and may
hold // comments. An unknown key is an error that names it.

The file is read again when it changes; if it is then wrong or missing, the
error is reported and the earlier bindings stay. *gesturectl bind --check* tests
it.

```
{
  "bindings": [
    {"on": {"type": "swipe", "fingers": 4, "direction": "down"},
     "run": ["notify-send", "Swiped"]}
  ]
}
```

gestured only listens. The program under the fingers gets the same touches.

# THE FILE

*bindings*
	A list of up to 1000 bindings.

*zones*
	A list of up to 64 zones, for bindings to name.

*rotation*
	0, 90, 180 or 270: how far the desktop turns the screen clockwise, on top of
	the device's own rotation in *gestured.json*(5).

*touchpads*
	If true, bindings hear touchpads too. Those have holds, swipes and pinches,
	but no edges or zones, and scrolling is a two-finger swipe.

*multi_tap_ms*
	How long a tap waits for another to land; 300 by default. Change it if the
	daemon's setting of this name is changed.

# A BINDING

*on*
	The conditions, all of which the gesture must meet.

*run*
	The program, found through PATH, and its arguments. There is no shell; for
	one, write ["sh", "-c", "..."].

*name*
	A name for messages. The default is the binding's number and program.

*repeat_mm*
	For a swipe: fire for each stretch of this length, 1 mm or more, while the
	fingers move, instead of once at the end. *direction* then applies to each
	stretch, so turning back fires the opposite binding.

# CONDITIONS

Only *type* is required. A condition that is left out matches anything.

*type*
	_tap_, _hold_, _swipe_ or _pinch_.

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
	For a swipe or pinch: its centre ends at least this far from its start.

*hold_ms*
	For a hold: it has lasted this long since the first finger landed. No hold
	begins before the daemon's own *hold_ms*, 400 by default.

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

A hold fires when its time is reached, and the other gestures at their end,
never on a cancel. Every binding that matches fires once, in the file's order,
except that:

- A straight *direction* gives way to a diagonal that matches, if both or
  neither have *repeat_mm*.
- A tap with no *count* gives way to a double or higher tap that matches.
- If a higher *count* is bound for the same fingers and place, a tap waits to
  see whether another follows, and fires only if none does. That takes
  *multi_tap_ms*, and 400 ms more for a user who hears only shortcuts.

Commands run side by side and nothing waits for them. One that fails is reported
on standard error. A binding is skipped while 256 of its commands still run.
Commands go on when *gesturectl bind* stops.

# WHO MAY BIND WHAT

A binding for a shortcut needs no set-up. Any other, and every binding with a
*zone*, a diagonal, *min_distance_mm* or *repeat_mm*, needs touch positions; see
WHO MAY LISTEN in *gestured*(8). Without them it is reported by name and the
other bindings keep working; one that merely leaves out *fingers* still fires
for shortcuts. Restart _gestured-bind.service_ once they are allowed.

# ENVIRONMENT

A command gets each field of the event, as in *org.gestured.Gestures1*(5), in a
variable of that name in capitals after *GESTURED\_*: *GESTURED_TYPE*,
*GESTURED_FINGERS*, *GESTURED_DIRECTION*, *GESTURED_SCALE*, *GESTURED_X* and so
on. *GESTURED_BINDING* is the binding's name. Lists are separated by spaces, and
a point is written _x_,_y_.

A field that does not apply is unset, as are positions and travel for a user who
hears only shortcuts.

Under the user unit, commands get the environment of the user's service manager.
*gestured-bind-desktop.service*, which is enabled with it, renews that when
*graphical-session.target* is reached. On a desktop that does not use this
target, put *gesturectl bind* in its autostart instead of enabling the unit.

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

*gesturectl*(1), *gestured*(8), *gestured.json*(5)
