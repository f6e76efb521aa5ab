gesturectl(1)

# NAME

gesturectl - inspect and use gestured, the touch gesture service

# SYNOPSIS

*gesturectl* [*--session*] _VERB_ [_ARGUMENTS_]

# DESCRIPTION

*status*, *health*, *devices*, *monitor*, *view*, *wait* and *bind* talk to
*gestured*(8), as does *shape* to take drawings from the screen. The other verbs
work on a file or a device and need no daemon.

Data goes to standard output and messages to standard error. With *--json* each
line of output is one JSON object; *org.gestured.Gestures1*(5) describes the
fields of events and devices.

A user may hear everything or only *shortcuts*, and at times nothing; see
*gestured*(8). The verbs that listen say so on standard error and carry on
afterwards, as they do when the daemon restarts.

# OPTIONS

*--session*
	Talk to a daemon on the session bus, started as *gestured --session*.

*-h*, *--help*
	Show help with examples, for the program or for the verb before it.
	*gesturectl help* [_VERB_] is the same.

*--version*
	Show the version.

# VERBS

## status

Says whether gestures reach this user as they should, and if not, why and what
to type; it then exits with 1. Counts reveal typing, so they appear only for a
user who may hear everything: _frames_ read, _drops_ of input by the kernel,
_subscribers_, and _losses_ by subscribers that fell behind.

*--json*
	Print the daemon's status with _working_, _devices_ and _problems_. A
	problem has a _cause_, a _fix_, an _id_, and whether it is _fatal_, which
	makes _working_ false.

These problems are fatal:

- _no-daemon_, or _bad-configuration_ if that is why it cannot start
- _no-touchscreen_. For a panel that udev does not take for one, the fix is the
  udev rule
- _suspended_
- _unusable-device_: a touchscreen cannot be opened or read
- _grabbed_: a touchscreen's last touch went to another program alone. That
  shows only after a touch, and lasts until one arrives
- _doubled_: two devices reported the same last touch, as a panel and its copy do
- _pen-near_: a pen has kept touches from making gestures for five minutes
- _refused-reload_: the configuration in force is not the file's
- _unmatched-entry_: an entry of the configuration, other than an *ignore*, fits
  no device

These are notes: _shortcuts-only_, _guessed-size_, _not-filtered_, _drops_,
_ignored_ and _user-database_.

## health

Reports each touchscreen's counts since the daemon started, and its faults with
what to do. It exits with 1 on a fault, a missing panel, or any fatal problem of
*status* but _suspended_ and _refused-reload_. Counts are for a user who may
hear touch positions; for any other the problem is _counts-withheld_. It prints
no position. _docs/health.md_ explains each count and fault.

*--json*
	Print one object with _healthy_, _panels_ and _problems_. A panel has the
	fields of *GetHealth* in *org.gestured.Gestures1*(5).

*--prometheus*
	Print Prometheus's text format.

## devices

Lists the devices with their numbers, and their sizes as the viewer sees them.
SIZE FROM is _configuration_, _kernel_, _display_ (its EDID) or _assumed_.
FILTERED and CLAIMED are about *gestured-filter*(8).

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

*--coverage*
	Paint every cell in which a touch has been reported, and say what share that
	is. Rub the whole screen slowly: what stays blank is a dead zone.

## wait

*gesturectl wait* [_OPTIONS_] _TYPE_

Waits for one *tap*, *hold*, *swipe*, *pinch* or *shape*, or for the screen to be
*idle* or *active* again, prints that and exits with 0. A hold counts when its
time is reached, the others when they end, and a cancelled gesture never.
The conditions are a binding's; *gestured-bindings.json*(5) gives
their exact meaning and says which need touch positions.

*--name* _NAME_
	A shape of this name.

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

*--seconds* _SECONDS_
	Idle for this long, from 5, counted from the start of the wait at the earliest.

*--device* _DEVICE_
	On the device with this number or name. The name may hold wildcards.

*--zone* _X_,_Y_,_WIDTH_,_HEIGHT_
	Starting in this rectangle, in fractions of the screen from its top left.

*--rotation* _DEGREES_
	The desktop turns the screen by 90, 180 or 270 degrees; _auto_ asks it.

*--touchpads*
	Listen to touchpads too.

*--consume*
	Keep the gesture from the desktop, as *consume* does in a binding.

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
	Only check the file, and list its bindings with the gesture of each and the
	access that it needs. A program that cannot be run from here, or a binding that
	can never fire, is reported and makes the status 1. This needs no daemon.

*--json*
	With *--check*, print one object for each binding.

*--verbose*
	Name each binding on standard error as it fires.

*--service*
	As the units run it: wait for a wrong file to be saved and for the daemon to
	start, instead of failing, and give commands the current environment of the
	user's service manager.

## shape

*gesturectl shape learn* [_OPTIONS_] _NAME_++
*gesturectl shape list* [_OPTIONS_]++
*gesturectl shape match* [_OPTIONS_] [_DRAWINGS_]

Keeps the drawn shapes of *gestured-shapes.json*(5). A drawing is made with one
finger, is at least 10 mm across, and is over after a pause of half a second.
Drawing on the screen needs the daemon and touch positions. _DRAWINGS_ is a
recording, or lines of {"strokes": [[[x, y], ...], ...]} of up to 1 MiB each;
*-* is standard input.

*learn* takes three drawings from the screen, shows each, and adds them to the
file as examples of _NAME_. It warns if the shape is too like another, if
scrolling would match it, or if one drawing is unlike the rest.

*list* prints the shapes of the file, and the ready ones.

*match* prints a line for each drawing, from _DRAWINGS_ or else from the screen:
the score and name of its shape, or that it is none.

*--shapes* _FILE_
	Use this file, without the ready shapes.

*--from* _DRAWINGS_
	For *learn*: take every drawing of this file, up to 50.

*--count* _N_
	For *learn*: take this many drawings.

*--any-order*
	For *learn*: the number, order and direction of the strokes do not matter.

*--svg* _FILE_
	For *list*: also draw each example, with its strokes' order and direction.

*--json*
	For *list*, print each shape's _name_, number of _examples_, their numbers
	of _strokes_, and whether it is _any_order_ and _ready_. For *match*, print
	_name_ and _score_, or {}.

## record

*gesturectl record* [_OPTIONS_] _FILE_

Records a touchscreen in evemu's format until Ctrl-C, for *analyze*,
*gestured --replay* or *evemu-play*(1). It reads the device itself, which takes
root or the group _input_. A recording shows whatever was typed on the screen,
so _FILE_ is private; see OUTPUT FILES. It must not exist yet; *-* is standard
output. The file always ends on a whole frame, even on a full disk.

*--device* _DEVICE_
	The node, or a pattern for the name, if there is more than one touchscreen.

## calibrate

Asks for a touch at each corner of the picture, and prints the entry for
_devices_ in *gestured.json*(5) that puts the panel right: its _size_mm_, its
_rotation_, and a _calibration_ if it is mirrored or its ranges are not the
picture's. Like *record*, it reads the device itself. Touch as far into each
corner as you can; on a resistive film, use a nail or a stylus.

It keeps udev's matrix or the declared ranges if they put the touches near the
corners, and next tries each axis with the other's range. Only then does it
take scale and offset from the touches. It does not correct skew.

*--device* _DEVICE_
	The node, or a pattern for the name, if there is more than one touchscreen.

*--size* _WxH_
	The picture's size in millimetres, as the viewer sees it. Without this the
	size is the kernel's, the display's or, with a warning, a guess.

*--from* _FILE_
	Take the touches from a recording, or with *-* from a live stream: top left,
	top right, bottom right, bottom left.

*--write*
	Put the entry into the configuration, keeping its comments and other
	settings, and print a udev rule in its place. The rule gives the desktop the
	same correction; leave it out if the desktop's touches are right already.

*--config* _FILE_
	With *--write*, change this file and not _/etc/gestured/config.json_.

*--json*
	Print the entry with no advice on where to put it.

## analyze

*gesturectl analyze* [_OPTIONS_] _FILE_

Prints the events in a recording at once, through the daemon's own code, with
times on the recording's clock. _FILE_ comes from *record*, *evemu-record*(1),
*libinput record* or *evtest*(1); *-* is standard input. A touchpad or pen is
read as a touchscreen, with a note.

Shell prompts above and below, Windows line ends and a last frame cut short
change nothing. Other damage is refused with its line; in a long file or a
stream, the events before it have been printed by then, and open gestures are
cancelled. A line may have 16384 bytes, and a device 256 slots.

*--json*
	Print one object for each event.

*--touches*
	Print each finger's touches too.

*--explain*
	Say why each touch became what it did, with the measured value beside the
	threshold, and leave out the updates. With *--json* the events stay, and
	each reason is an object of _type_ "decision" with _time_us_, _verdict_,
	_touches_ and _evidence_: a list of _what_, _value_, _unit_, _setting_ and
	_limit_.

*--shortcuts*
	Print only what a user who may not hear positions would hear.

*--bindings* _FILE_
	Print only the bindings of this file that would fire, and run nothing. With
	*--json*, each is its event with the name in _binding_. The rotation "auto"
	counts as 0.

	With *--explain*, also print what *gestured-filter*(8) would do with each
	contact for the bindings that consume. In JSON these lines have the _type_
	filter, a _verdict_ (forwarded, held, released, swallowed or retracted), its
	_cause_, _time_us_, and the contact's _landed_us_, _start_x_ and _start_y_.

*--svg* _FILE_
	Draw the paths of up to 500 touches, and list up to 200 gestures. The
	picture is private.

*--config* _FILE_
	Use this configuration. The default is the daemon's,
	_/etc/gestured/config.json_, if it exists.

*--device* _DEVICE_
	Of several devices in a file from *libinput record*, read the one with this
	node or name. The default is the first touchscreen that has events.

## convert

*gesturectl convert* [_OPTIONS_] _FILE_ [_OUTPUT_]

Writes any recording that *analyze* reads in evemu's format, for
*gestured --replay*. It goes to standard output, or to _OUTPUT_, which must not
exist yet and is private.

*--device* _DEVICE_
	As for *analyze*.

## check-config

*gesturectl check-config* [_OPTIONS_] [_FILE_]

Checks a file against *gestured.json*(5), by default _/etc/gestured/config.json_,
and exits with 1 if the daemon would refuse it. A trusted user who does not exist
is only a warning.

*--json*
	Print the _file_, every threshold under _gestures_, the number of
	_device_entries_ and the _trusted_users_.

## sweep

*gesturectl sweep* [_OPTIONS_] _SCENE_

Runs the sweep hit test on the targets and swings in _SCENE_, and prints
each hit: the way to debug or report a wrong one. It needs no daemon. A _SCENE_
of *-* is standard input.

*--json*
	Print one object a hit.

*--svg* _FILE_
	Also draw the targets, the shapes that were tested and the hits, seen along
	each axis. With *-*, the picture goes to standard output in place of the hits.

The keys of a scene and of a hit are in docs/sweep-scenes.md.

# OUTPUT FILES

A file is written whole or not at all: after an error, a full disk or Ctrl-C,
things are as they were. *--svg* replaces only a file that is empty or an SVG.

A file that shows touches is private: only its owner may read it. Under
*sudo*(8) the owner is the user who typed the command, if that user may write to
the folder.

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
*gestured-shapes.json*(5), *org.gestured.Gestures1*(5)
