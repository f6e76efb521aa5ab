org.gestured.Gestures1(5)

# NAME

org.gestured.Gestures1 - the D-Bus interface of gestured

# DESCRIPTION

*gestured*(8) owns the name _org.gestured.Gestures1_ on the system bus, with an
interface of that name on the object _/org/gestured/Gestures1_.

Dictionaries from the daemon may gain keys, so ignore those that you do not
know. Anyone can address a signal to your connection, so accept only those
whose sender is the name's present owner. A subscription does not outlive the
daemon: watch the name, and subscribe again when it has a new owner.

# METHODS

*Subscribe*(a{sv} options)
	Starts the event signals, addressed to the caller alone. A connection has
	at most one subscription. It lasts until *Unsubscribe* or until the
	connection closes.

*OpenStream*(a{sv} options) → h
	Subscribes in the same way, but the events come on the returned socket and
	not through the broker; see *STREAM*. Closing it also unsubscribes.

*SetOptions*(a{sv} options)
	Replaces all the options. Fingers already down keep the zone, types,
	rotation and thresholds that they landed with, and if those have changed, new
	fingers make their own gestures beside them. A change of *positions*
	cancels what is open.

*Exclude*(t touch)
	The touch with this *id* is no part of any of the caller's gestures from now
	on, and the other fingers go on without it. An id that is not down is
	ignored. It needs *positions*.

*Unsubscribe*()
	Cancels what is open and ends the subscription, if there is one.

*ListDevices*() → aa{sv}
	Each has *id* (u), *name* (s, untrusted text), *node* (s, not for a
	recording), *path* (s, udev's ID_PATH, if it has one),
	*seat* (s), *kind* (s: touchscreen, touchpad), *protocol* (s: B,
	A, single-touch, libinput), *slots* (u), *width_mm* and *height_mm* (d, after
	rotation), *size_source* (s: configuration, kernel, display, assumed),
	*rotation* (u) and *gestures* (a{sv}: every threshold, as the configuration
	leaves it for this device). A new device takes the smallest free id, from 1.

	*filtered* (b) says whether *gestured-filter*(8) has it. If anything is
	claimed there, *claimed* (s) says what, for people; signals leave it out.

*GetStatus*() → a{sv}
	*version* (s), the caller's *access* (s: trusted, member, shortcuts) and
	*suspension* (s: none, or a reason of *Suspended*). Counts reveal typing, so
	only a caller who may hear everything at that moment also gets *frames* (t),
	*drops* (t, overflows of the kernel's buffer), *losses* (t, times that *Lost*
	was due) and *subscribers* (u). If anything is wrong with the devices or the
	configuration, there is *problems* (aa{sv}), each with *id* (s), *fatal* (b),
	*cause* (s) and *fix* (s), as for *status* in *gesturectl*(1).

*GetHealth*() → aa{sv}
	For each touchscreen that has been seen: *name* and *path* (s), *device* (u,
	unless it is missing), *reconnects* (t) and *faults* (aa{sv}, as *problems*
	above). A caller who gets counts also gets *touches*, *overflows*, *ghosts*,
	*dropouts*, *spikes*, *phantom_taps* (t), *oldest_contact_s* (d), and the
	faults that come from them.

# OPTIONS

All are optional. A number may have any numeric type.

*types* (as)
	What to report outside every zone, of tap, hold, swipe, pinch, touch, idle and
	active. The default is the first four. A zone cannot have the last two.

*idle_seconds* (d)
	When idle is due: 5 to 1000000, and 60 by default. See *IDLE AND ACTIVE*.

*device* (u)
	Only the device with this id.

*touchpads* (b)
	Touchpads too. They give hold, swipe and pinch without positions; zones,
	thresholds and rotation do not apply to them. The default is false.

*rotation* (u)
	0, 90, 180 or 270, clockwise, on top of the device's own: for desktops that
	turn the screen.

*gestures* (a{sv})
	Thresholds, by their names in *gestured.json*(5).

*zones* (aa{sv})
	Up to 64 rectangles, each with a unique *name* (s, 1 to 63 bytes), *x* and *y*
	(d, the top left corner, 0 by default), *width* and *height* (d), in the
	coordinates of events. A zone's *types* (as) replace the subscription's. A
	contact belongs to the first zone that it lands in, else to the rest of the
	screen, and each of them recognises on its own. A zone's left and top sides
	are inside it, and the other two only at the edge of the screen.

*exclusions* (aa{sv})
	Up to 64 rectangles of *x*, *y*, *width* and *height* (d), such as a game's
	buttons. A contact that lands in one is a touch, but no part of any gesture.
	It needs *positions*.

*claims* (aa{sv})
	Up to 64 kinds of gesture that *gestured-filter*(8) is to keep from the
	desktop. Each may have a *type* (s; the default, touch, is any), *fingers*
	(u; 0 is any number), *edge* (s), *device* (u), and an area of *x*, *y*,
	*width* and *height* (d; the whole screen by default). With *positions*
	false, a claim needs an edge or three or more fingers, and has no area.

*positions* (b)
	False asks for shortcuts only, which is all that most users may hear; see
	*gestured*(8). The default is true.

	Of a shortcut only *end* is sent, and for a hold also *begin* and *cancel*.
	It has no position, travel, velocity or touch ids. Scale is rounded to a
	quarter of an octave and angle to 15 degrees. *gestures*, *zones* and the type
	touch are refused, since they could locate a tap.

# SIGNALS

*Tap*, *Hold*, *Swipe*, *Pinch*, *Touch*, *Idle*, *Active* (a{sv} event)
	See *EVENTS*.

*Suspended*(s reason)
	The subscriber may hear none of its devices for now, and its open gestures
	have been cancelled. The reason is inactive (the seat is not the user's),
	locked, no-logind or not-member (the user has lost the right to
	*positions*). It is sent again if the reason changes, and may come before the
	reply to *Subscribe*.

*Resumed*()
	Events resume, with the next contact that lands.

*Lost*()
	The subscriber fell too far behind; see *LIMITS*. Every begin that it saw has
	been closed.

*DeviceAdded*, *DeviceChanged*, *DeviceRemoved* (a{sv} device)
	These alone are broadcast, and need no subscription.

# EVENTS

The JSON of *gesturectl*(1) has the same fields. One that does not apply is left
out. Every number is finite.

*type* (s)
	tap, hold, swipe, pinch, or touch: one contact, however brief and however
	many are down. Within a frame, touches begin and move before their gesture,
	and end after it; a gesture that waits for a lost finger ends up to
	*dropout_ms* later. Several gestures can be open at once.
	For idle and active, see below.

*phase* (s)
	begin, update, end or cancel. A tap is a single end. Every begin gets
	exactly one end or cancel, and between them an update for each frame that
	moves it.

*id* (t)
	The same on all events of one gesture or touch. It counts for each
	subscription, from 1.

*device* (u), *zone* (s)
	Where it happened.

*time_us*, *duration_us* (t)
	The kernel's time on CLOCK_MONOTONIC, and the time since the first of its
	fingers landed.

*fingers* (u), *points* (a(dd)), *touches* (at)
	How many fingers, the position of each, and the *id* of each one's touch. A
	finger that the panel lost for a moment goes on as another touch.

*x*, *y*, *start_x*, *start_y* (d)
	The centre of the fingers, now and at the start: 0 to 1 across the screen as
	the viewer sees it, from the top left.

*dx_mm*, *dy_mm*, *vx_mm_s*, *vy_mm_s* (d)
	swipe, pinch, touch: travel since the start, and velocity.

*direction*, *edge* (s)
	swipe: left, right, up, down or none; left, right, top, bottom or none.

*scale*, *angle_deg* (d)
	pinch: since the start. Clockwise is positive, and the angle does not wrap.

*count* (u)
	tap: 1, 2 for a double tap, and so on.

*after_hold* (b)
	swipe, pinch: it grew out of a hold.

# IDLE AND ACTIVE

Each is a single end with no fingers, sent only if *types* lists it. Both are
shortcuts, and only touchscreens count.

idle comes once when none of the subscriber's touchscreens has been touched for
*idle_seconds*, with that time in *duration_us* and 0 for *device*. The count
starts when the subscriber asks for it or is resumed, at the earliest. A finger
that is down is a touch, unless it has stayed within 4 mm for 60 seconds, as a
stuck contact does.

active is the first touch after 5 seconds without one, or after idle, and comes
before that touch's other events. The 5 seconds may precede the subscription, so
subscribing again tells of no shorter pause. In between, nobody is woken.

# STREAM

A one-way SOCK_SEQPACKET socket, with one packet for each input frame that gave
events. The first packet holds no events; see *LIMITS*. A packet is at most
131072 bytes, in the machine's byte order, with no padding. It starts with:

```
u16  version   1
u16  kind      0 events, 1 Suspended, 2 Resumed, 3 Lost
u32  detail    events: how many records follow
               Suspended: 1 inactive, 2 locked, 3 no-logind, 4 not-member
```

A record is:

```
u16  size       of the whole record; skip what follows the known fields
u8   type       tap, hold, swipe, pinch, touch, idle, active, from 0
u8   phase      begin, update, end, cancel
u8   direction  none, left, right, up, down
u8   edge       none, left, right, top, bottom
u8   flags      1 after_hold, 2 has positions, 4 has travel and velocity,
                8 a subscriber without positions is sent it too
u8   fingers
u32  device, count, zone_bytes, reserved
u64  id, time_us, duration_us
f64  x, y, start_x, start_y, dx_mm, dy_mm, vx_mm_s, vy_mm_s,
     scale, angle_deg
     with flag 2, for each finger: f64 x, f64 y, u64 touch
     the zone's name: zone_bytes of UTF-8
```

Version 1 only grows. Skip a packet of a kind, and a record of a type or phase,
that you do not know; take an unknown direction or edge as none, and an unknown
reason as a suspension all the same. The daemon sends no kind or reason beyond
those above, and no type after touch, unless the subscription's options ask for it.

# ERRORS

_org.freedesktop.DBus.Error.AccessDenied_
	The options ask for more than the user may hear. The message says what to
	type.

_org.freedesktop.DBus.Error.InvalidArgs_
	An unknown key, a wrong type or a value out of range. The message names it.

_org.freedesktop.DBus.Error.LimitsExceeded_
	Too many subscriptions, or too many streams that nobody has read.

_org.gestured.Gestures1.Error.AlreadySubscribed_, _NotSubscribed_
	The connection has a subscription, or for *SetOptions* and *Exclude* has none.

# LIMITS

A user may have 128 subscriptions, and all users together 480. Past 352, only
users with fewer than 16 get more.

The daemon never waits for a subscriber. A stream holds what its socket's buffer
does, which is some seconds of frames. Signals stop once 512 are unread; the
daemon learns that they were read from the answer to
_org.freedesktop.DBus.Peer.Ping_, which most D-Bus libraries send by themselves
and any other client has to. Beyond that the daemon keeps 2048 events for the
subscriber, with each gesture's updates merged into the newest. If those fill up
too, it cancels the subscriber's gestures, drops the rest, and sends *Lost*.
When all subscribers together have more than 16384 waiting, the same happens to
those that have most.

A stream counts as unread until it has once been read empty, or is closed: only
that shows that its descriptor has left the broker, which holds few. A
connection may have 4 unread streams, a user 32 and all users 48. Past 32, only
users with fewer than 4 get more.

dbus-daemon charges unread replies to their sender, so a local program that keeps
calling and never reads can hold up any service's replies and signals until it
exits. Open streams are not affected.

# SEE ALSO

*gestured*(8), *gesturectl*(1), *gestured.json*(5)
