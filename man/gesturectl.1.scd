gesturectl(1)

# NAME

gesturectl - inspect and use gestured, the touch gesture service

# SYNOPSIS

*gesturectl* [*--session*] _VERB_ [_ARGUMENTS_]

# DESCRIPTION

*status*, *devices*, *monitor*, *view*, *wait* and *bind* talk to
*gestured*(8). The other verbs work on a file or a device and need no daemon.

Data goes to standard output and messages to standard error. With *--json* each
line of output is one JSON object; *org.gestured.Gestures1*(5) describes the
fields of events and devices.

Touch positions spell out PINs and passwords, so only root, the daemon's
_trusted_users_ and members of the group _gestures_ may hear them. Anyone else
hears *shortcuts*: edge swipes, taps of three or more fingers and other gestures
of two or more, with no position or travel. Members and others hear nothing
while their session is locked or is not the one on the screen. The verbs that
listen say so on standard error and carry on afterwards, as they do when the
daemon restarts.

# OPTIONS

*--session*
	Talk to a daemon on the session bus, started as *gestured --session*.

*-h*, *--help*
	Show help with examples, for the program or for the verb before it.

*--version*
	Show the version.

# VERBS

## status

Says whether gestures reach this user, and if not, why and what to type. Exits
with 1 if they do not: there is no daemon or no touchscreen, or the user is
suspended. Counts reveal typing, so they appear only for a user who may hear
everything: _frames_ read, _drops_ of input by the kernel, _subscribers_, and
_losses_ by subscribers that fell behind.

*--json*
	Print the daemon's status with _working_, _devices_ and _problems_. A
	problem has a _cause_, a _fix_, whether it is _fatal_, and an _id_:
	no-daemon, no-touchscreen, suspended, shortcuts-only, guessed-size or drops.

## devices

Lists the devices with their numbers, and their sizes as the viewer sees them.
SIZE FROM is _configuration_, _kernel_, _display_ (its EDID) or _assumed_.

*--json*
	Print one object for each device.

## monitor

Prints events as they happen, flushing each line. For a user who may hear only
shortcuts it prints those, and says how to get the rest.

*--json*
	Print one object for each event.

*--touches*
	Print each finger's touches too.

*--touchpads*
	Listen to touchpads too.

*--device* _NUMBER_
	Listen to this device alone.

## view

Draws the touchscreen in the terminal: numbered fingers, their trails, and the
latest gestures. It needs touch positions. *q* or Ctrl-C quits.

*--device* _NUMBER_
	Show this device. By default the picture follows the one touched last.

*--ascii*
	Draw without Braille dots and box lines, which the Linux console's font may
	lack.

## wait

*gesturectl wait* [_OPTIONS_] _TYPE_

Waits for one *tap*, *hold*, *swipe* or *pinch*, prints it and exits with 0. A
hold counts when its time is reached, the others when they end, and a cancelled
gesture never. The conditions are a binding's; *gestured-bindings.json*(5) gives
their exact meaning and says which need touch positions.

*--fingers* _N_
	With this many fingers.

*--direction* _DIRECTION_
	A swipe _left_, _right_, _up_, _down_, _up-left_, _up-right_, _down-left_ or
	_down-right_.

*--edge* _EDGE_
	A swipe from the _left_, _right_, _top_ or _bottom_ edge, or from _none_.

*--count* _N_
	A tap of this count: 2 is a double tap.

*--pinch* _WAY_
	A pinch _in_ or _out_.

*--twist* _WAY_
	A pinch that turns _clockwise_ or _counterclockwise_.

*--min-distance-mm* _MM_
	A swipe or pinch that ends this far from its start.

*--hold-ms* _MS_
	A hold that lasts this long.

*--device* _DEVICE_
	On the device with this number or name. The name may hold wildcards.

*--zone* _X_,_Y_,_WIDTH_,_HEIGHT_
	Starting in this rectangle, in fractions of the screen from its top left.

*--rotation* _DEGREES_
	The desktop turns the screen by 90, 180 or 270 degrees.

*--touchpads*
	Listen to touchpads too.

*--timeout* _SECONDS_
	Give up after this long and exit with 1. Fractions are allowed.

*--json*
	Print the gesture as JSON.

## bind

*gesturectl bind* [_OPTIONS_] [_FILE_]

Runs commands on gestures, as the user who runs it, until it is stopped. _FILE_
is described in *gestured-bindings.json*(5) and is read again whenever it
changes. To have it run in every session:

	systemctl --user enable --now gestured-bind

*--check*
	Only check the file, and list its bindings with the access that each needs.
	This needs no daemon.

*--json*
	With *--check*, print one object for each binding.

*--verbose*
	Name each binding on standard error as it fires.

# EXIT STATUS

0 is success, also when the reader of a pipe has gone. 1 is a failure, and 2 is
wrong usage.

# ENVIRONMENT

*NO_COLOR*
	Turns colour off. It is used only on a terminal.

*XDG_CONFIG_HOME*
	Holds _gestured/bindings.json_. The default is _~/.config_.

# EXAMPLES

Print the direction of each swipe:

	gesturectl monitor --json |++
jq -r 'select(.type == "swipe" and .phase == "end").direction'

Go on with a script after a three-second hold in the top left corner:

	gesturectl wait hold --hold-ms 3000 --zone 0,0,0.1,0.1

# SEE ALSO

*gestured*(8), *gestured.json*(5), *gestured-bindings.json*(5),
*org.gestured.Gestures1*(5)
