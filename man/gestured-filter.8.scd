gestured-filter(8)

# NAME

gestured-filter - keep claimed touch gestures from the desktop

# SYNOPSIS

*sudo systemctl enable --now gestured-filter*

# DESCRIPTION

*gestured*(8) only listens, so a gesture that runs a command also presses the
button beneath it. *gestured-filter* prevents that. It can also make the touch
that wakes a dark screen click nothing, and a long press a right click.

It grabs each touchscreen and gives the desktop a *clone*, with the same name,
protocol, calibration, seat and output. gestured's subscribers still hear every
touch. *gesturectl devices* shows what is filtered and claimed.

# CLAIMS

A binding makes a claim with _"consume": true_, *gesturectl wait* with
*--consume*, a game with _Input::set_consumed_, and any other subscriber with the
option *claims* of *org.gestured.Gestures1*(5). A claim follows its subscriber's rotation and
thresholds, and lasts only while the subscriber may hear the panel.

Most desktops cannot take a touch back. So a contact that a claim may want is
*held*, and then either forwarded, or *swallowed* until it lifts. Nothing else
is delayed.

Three or more fingers
	A finger is held for *hold_back_ms*, and up to *gather_ms* once a second has
	landed. A lift, or a lone finger that passes *slop_mm*, ends that at once.
	When that many are down they are swallowed, whatever they then do. Fingers
	that landed more than *resting_ms* earlier do not count, unless they were
	swallowed so and are still moving. A finger that comes after *gather_ms* must
	stay for *join_ms* before the desktop loses the others.

An edge
	A finger in the strip of *edge_mm* is held for *edge_ms*, or up to *hold_ms*
	while it is on its way in. It is swallowed once it is *tap_mm* inward.

A tap, hold, swipe or pinch of one or two fingers
	Fingers that land in the claim's area are held until they have made that
	gesture or cannot, and for no more than *hold_ms* after the last landed. A
	swipe is swallowed whatever its direction, and a hold whatever its length.

A touch
	Whatever lands in the area is swallowed.

While anything is claimed, a contact that the panel calls a palm as it lands is
swallowed too. The thresholds are those of *gestured.json*(5).
*gesturectl analyze --explain --bindings* _FILE_ shows what becomes of each contact
in a recording.

# CONFIGURATION

A device's entry in *gestured.json*(5) takes the key *filter*. With _false_, or
with *ignore*, the panel is left alone. These are the defaults:

```
{"devices": [{"match": {"name": "*"},
              "filter": {"wake": true, "right_click": false,
                         "hold_back_ms": 50, "retract": "lift"}}]}
```

*wake*
	Swallow the first touch on a blanked display, and move a pointer to wake it.
	If it stays dark, further touches pass. Blanked means that DRM says so of
	the panel's WL_OUTPUT, or without one of every display.

*right_click*
	A lone finger that stays for *hold_ms* clicks the right button there, unless
	it is within *edge_mm* of an edge, where thumbs rest. Every press is then
	held until it moves or lifts. The click comes from a pointer with the panel's
	name, so the desktop shows a cursor, and must map that pointer to the
	panel's output.

*hold_back_ms*
	How long a lone finger waits for others, from 0 to 500.

*retract*
	How to end a touch that was forwarded before its gesture was known. _lift_
	may click. _park_ first moves it to the far corner, which clicks nothing but
	may drag a slider. _cancel_ calls it a palm, which only sway 1.10 and KWin
	are known to handle; Weston and mutter lose later touches. It needs a
	protocol B panel, and is _lift_ on others.

*systemctl reload gestured* reloads the filter too.

# FAILURE

If the filter dies, the desktop has the panels back at once. If it hangs,
systemd kills it within a second. Its clones outlive it, and the next process
lifts their fingers. If gestured dies, its claims end; if it stalls, they lapse
a second after the next touch.

A panel that cannot be cloned, or that another program has grabbed, is left
alone until the next reload, with a message in *journalctl -u gestured-filter*.
A panel is grabbed only while no finger is down.

# LIMITS

- The filter can make no key, so keys on a touchscreen's own node, such as a
  tablet's capacitive home key, are off while it is filtered.
- The grabbed panel stays listed, and silent. *xinput* needs the clone's id,
  since two devices have the name; *evemu-record* hears nothing from the panel,
  but *gesturectl record* does.
- When a grab ends, the desktop has old coordinates for the panel. The first
  touch is misplaced if it repeats a coordinate of the last one exactly.
- A program that hangs keeps its claims until it exits or is suspended.

# OPTIONS

The unit gives what is needed.

*--config* _FILE_
	Read _FILE_ instead of _/etc/gestured/config.json_.

*--uinput* _NODE_
	Use _NODE_ instead of _/dev/uinput_.

*--inherit* _SYSPATH_
	For _99-gestured-filter.rules_: print the udev properties that a clone takes
	from its panel.

*--version*, *--help*
	Print the version or a summary, and exit.

Without systemd, run it in the group _input_, with access to uinput and to a
folder _/run/gestured-filter_. Nothing then ends it if it hangs.

# SEE ALSO

*gestured*(8), *gestured.json*(5), *gestured-bindings.json*(5), and
_docs/access.md_ for who may claim what.
