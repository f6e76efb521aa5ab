gestured(8)

# NAME

gestured - touch gesture service

# SYNOPSIS

*gestured* [*--config* _FILE_] [*--session*] [*--replay* _FILE_ [*--loop*]]

# DESCRIPTION

*gestured* reads every touchscreen, recognises taps, holds, swipes and pinches,
and sends them to the programs that subscribe over D-Bus. It passes on
libinput's touchpad gestures to those that ask. It only listens: the desktop and
other programs still get every touch, unless *gestured-filter*(8) runs.

It normally runs as _gestured.service_, as the user _gestured_. A call to it
starts it. *gesturectl*(1) inspects it.

# OPTIONS

*--config* _FILE_
	Read _FILE_ instead of _/etc/gestured/config.json_, which may be absent. See
	*gestured.json*(5).

*--session*
	Serve on the session bus. That bus is the user's own, so anyone on it may
	hear everything.

*--replay* _FILE_
	Play an evemu recording instead of reading the hardware. It starts at the
	first subscription and plays in real time. At its end open gestures are
	cancelled, and the daemon stays. *gesturectl convert* turns other recordings
	into evemu.

*--replay -*
	Take a live evemu stream from standard input, and stamp each frame as it
	arrives.

*--loop*
	Play the recording over and over.

*--version*, *--help*
	Print the version or a summary, and exit.

# WHO MAY LISTEN

Touch positions spell out PINs and on-screen passwords, so most users hear only
shortcuts, and only while the screen is theirs. _docs/access.md_, in the source
and under _/usr/share/doc/gestured_, has the rules. *gesturectl status* says what
the user who runs it may hear, and how to get more.

# SIGNALS

*SIGHUP*
	Read the configuration again, keeping the clients. If the file is bad, the
	old settings stay. This is what *systemctl reload gestured* sends.

*SIGTERM*, *SIGINT*
	Cancel open gestures and exit.

# EXIT STATUS

0 when told to stop, 1 on a failure or the loss of the bus, 2 on wrong usage.

# EXAMPLES

Work with another machine's screen:

	ssh kiosk evemu-record /dev/input/event0 | gestured --session --replay -

# SEE ALSO

*gesturectl*(1), *gestured-filter*(8), *gestured.json*(5),
*org.gestured.Gestures1*(5)
