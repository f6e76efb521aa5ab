gestured-outputs(1)

# NAME

gestured-outputs - print the desktop's outputs and their rotation

# SYNOPSIS

*gestured-outputs*

# DESCRIPTION

Prints one line of JSON with the outputs that are switched on, and another
whenever they change. *gesturectl*(1) runs it for the rotation _auto_. Run it
yourself to see what that sees.

```
{"outputs":[{"name":"eDP-1","width_mm":290,"height_mm":170,"rotation":270}]}
```

_rotation_ is the value for *gestured-bindings.json*(5). A mirrored output is
taken as one that is only turned.

It tries Wayland first, through *WAYLAND_DISPLAY* or else _wayland-0_, and then
X11's RandR, through *DISPLAY*.

# EXIT STATUS

0 when the reader of its output has gone, and 1 when there is no desktop, or no
longer one.

# SEE ALSO

*gesturectl*(1), *gestured-bindings.json*(5)
