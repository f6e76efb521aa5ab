gestured.json(5)

# NAME

gestured.json - configuration of the touch gesture service

# SYNOPSIS

_/etc/gestured/config.json_

# DESCRIPTION

The file is optional. It is JSON in UTF-8, of up to 1 MiB and nested at most 32
deep, and may hold // comments. An unknown or repeated key is an error, which
names its line; for a slip of syntax the message shows the line, with >>> at the
column.

```
{
  "gestures": {"slop_mm": 2.5, "hold_ms": 400},
  "devices": [
    // Mounted upright, on a machine that shakes.
    {"match": {"name": "ELAN*"}, "size_mm": [294, 165], "rotation": 90,
     "gestures": {"slop_mm": 4}}
  ],
  "trusted_users": ["kiosk"]
}
```

*gesturectl check-config* tests it, and *systemctl reload gestured* applies it
without dropping clients. The daemon does not start with a bad file; at a reload
it keeps its old settings. Fingers that are down keep the thresholds they landed
with, but a change to a panel's size or orientation cancels their gesture.

# THE FILE

*gestures*
	Thresholds for all devices; see THRESHOLDS.

*devices*
	A list of up to 1024 device entries. Every entry that matches a device
	applies, key by key, with later entries over earlier ones.

*trusted_users*
	Names of up to 1024 users who hear what root does, for kiosks and services.
	See WHO MAY LISTEN in *gestured*(8).

# A DEVICE ENTRY

Only *match* is required. Of the rest, only *ignore* applies to a touchpad.

*match*
	Which devices the entry is for; see MATCHING. _{}_ matches all.

*ignore*
	If true, the device is neither opened nor listed.

*size_mm*
	The panel's [width, height] along its own x and y axes, before it is turned;
	each from 10 to 10000. Every threshold in millimetres depends on it. Without
	it the size is the kernel's if that is plausible, else that of the display
	that belongs to the panel, else a guess with a long side of 170 mm.
	*gesturectl devices* says which.

*calibration*
	libinput's six numbers [a, b, c, d, e, f], in place of udev's
	LIBINPUT_CALIBRATION_MATRIX. With u and v from 0 to 1 along the panel's axes,
	the place on the screen is x = au + bv + c and y = du + ev + f. The matrix
	that mirrors left and right is [-1, 0, 1, 0, 1, 0].

*rotation*
	0, 90, 180 or 270 degrees clockwise, after the calibration. The matrix of
	90 is [0, -1, 1, 1, 0, 0]. *gesturectl calibrate* finds both.

*gestures*
	Thresholds for this device, over those for all.

*filter*
	False, or the settings of *gestured-filter*(8) for this panel.

# MATCHING

All keys that are given must fit. Patterns are the shell's, as in *glob*(7).

*name*
	The device's name, or a pattern for it.

*vendor*
	The vendor's id as a string of hexadecimal digits, such as "04f3".

*product*
	The product's id, likewise.

*path*
	udev's ID_PATH, or a pattern for it, which tells two panels of one model
	apart. *udevadm info* shows it for a node.

# THRESHOLDS

Each is given with its default and its range. A subscriber that may hear
positions can set its own over these. *gesturectl analyze --explain* shows which
decided what.

## The panel

These two cannot be set by a subscriber.

*dropout_ms* 45 (0 to 500)
	A contact that returns within this long, where it was heading, never left. 0
	turns this off.

*palm_mm* 30 (1 to 1000)
	A longer contact is a palm, on a panel whose sizes can be believed.

## Hands

*gather_ms* 150 (0 to 2000)
	Fingers that land within this long of the first belong together.

*ghost_ms* 5 (0 to 1000)
	A contact that never moves and is gone within this long is noise.

*stray_ms* 60 (0 to 1000)
	Beside fingers that stay, a briefer contact is noise.

*join_ms* 180 (0 to 2000)
	A contact that lands during a gesture must stay this long to disturb it.

*resting_ms* 500 (1 to 86400000)
	A contact that has been still this long is no part of later fingers'
	gestures, unless it then moves with them.

*reach_mm* 800 (1 to 100000)
	Contacts further apart than this are different people.

*settle_ms* 150 (0 to 2000)
	Fingers still down this long after a gesture's first lift may start a new
	swipe or pinch.

## Taps and holds

*slop_mm* 2.5 (0.1 to 1000)
	Past this travel a swipe begins. Within it a touch can always tap or hold.

*tap_mm* 5 (0 to 1000)
	A brief touch that stayed within this, and was not flung, is a tap even if a
	swipe or pinch had begun.

*tap_ms* 240 (0 to 60000)
	A touch that ends beyond the slop is brief up to this long.

*fling_mm_s* 100 (0 to 10000)
	A touch that ends beyond the slop was flung if it left at this speed.

*overlap_ratio* 0.4 (0.001 to 1)
	Fingers make one tap if all were down for this share of their time.

*lift_ms* 40 (0 to 1000)
	Fingers that lift within this long of each other need only
	*lift_overlap_ratio*.

*lift_overlap_ratio* 0.25 (0.001 to 1)
	The share that is enough for them.

*hold_ms* 400 (1 to 60000)
	A hold begins this long after the last landing. A tap lifts sooner.

*hold_slop_mm* 4 (0.1 to 1000)
	How far held fingers may roll before the hold becomes a swipe or pinch.

*multi_tap_ms* 300 (0 to 5000)
	A tap counts on from the last if it lands within this long of that lift.

*multi_tap_mm* 10 (0 to 1000)
	It must also land within this distance.

*hand_mm* 120 (1 to 10000)
	Contacts further apart than this are separate taps.

## Swipes

*landing_ms* 20 (0 to 500)
	One finger that has been down less than this waits for another frame, or
	until it passes *tap_mm*, before it begins a swipe.

*edge_mm* 8 (0 to 1000)
	An edge swipe lands within this distance of the edge. A contact that stays
	there is resting after *gather_ms*.

*edge_ms* 200 (0 to 60000)
	It also moves inward within this long.

*direction_ratio* 0.5 (0 to 1)
	A swipe has a direction while its net travel is at least this share of the
	farthest it got.

*velocity_ms* 30 (10 to 250)
	Velocity follows the movement of about this long.

*still_mm_s* 5 (0 to 1000)
	A lower speed is jitter, and is reported as zero.

*lag_ms* 20 (0 to 500)
	One finger of a swipe may start or stop this much later than another.

*together_ratio* 0.4 (0.05 to 0.95)
	Fingers travel together when the slowest covers this share of their centre's
	travel.

## Pinches

*pinch_mm* 1.4 (0.1 to 1000)
	The opposed movement of each finger that makes a pinch.

*anchored_pinch_mm* 5 (0.1 to 1000)
	With one finger still, the movement of the other towards or away from it
	that makes a pinch.

*anchored_twist_mm* 15 (0.1 to 1000)
	The same for movement around it.

*anchored_pinch_ms* 40 (0 to 1000)
	How long the still finger has to follow before either counts.

*pinch_ratio* 0.25 (0.01 to 10)
	Past this change of size, a gesture is a pinch for good.

*twist_deg* 15 (1 to 180)
	The same for a change of angle.

*pan_mm* 10 (0.1 to 1000)
	Fingers that move as one for this far are panning, which turns a small pinch
	into a swipe.

*creep_mm* 10 (0 to 1000)
	During a pan, the least change of the fingers' gap or arc that makes a
	pinch.

*creep_deg* 30 (1 to 360)
	During a pan, this takes the place of *twist_deg*.

## Shortcuts

*shortcut_mm* 15 (0 to 1000)
	The least travel of a swipe, or change of a pinch's gap or arc, that is a
	shortcut.

*straight_ratio* 0.85 (0 to 1)
	A one-finger edge swipe is a shortcut if its net travel is this share of its
	path.

# SEE ALSO

*gestured*(8), *gesturectl*(1), *org.gestured.Gestures1*(5)
