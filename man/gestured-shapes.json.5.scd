gestured-shapes.json(5)

# NAME

gestured-shapes.json - examples of drawn shapes

# SYNOPSIS

_shapes.json_, in the same folder as the bindings: by default
_~/.config/gestured/shapes.json_

# DESCRIPTION

A binding of the type _shape_ fires when a drawing is like an example here; see
*gestured-bindings.json*(5). *gesturectl shape learn* adds examples, one a line,
and keeps the rest of the file as it is. To forget one, delete its line, and
leave no comma after the last.

The file is optional. It is JSON in UTF-8, of up to 8 MiB and nested at most 32
deep, and may hold // comments. Its one key, *shapes*, lists up to 900 examples.

```
{"shapes": [
  {"name": "L", "strokes": [[[0, 0], [0, 10], [6, 10]]]},
  {"name": "plus", "any_order": true,
   "strokes": [[[0, 5], [10, 5]], [[5, 0], [5, 10]]]}
]}
```

# AN EXAMPLE

*name*
	1 to 63 bytes. Examples with the same name are one shape.

*strokes*
	Up to 16 strokes, each a list of points [x, y], with up to 10000 points in
	all. Straight lines join the points, and a stroke of one point is a dot.
	Place, size and unit do not matter, but no coordinate is beyond 1e12. y
	points down.

*any_order*
	If true, the number, order and direction of the strokes do not matter.

*min_score*
	From 0 to 1; by default 0.5. Raise it if other drawings pass for this
	example. *gesturectl shape match* shows the scores.

# READY SHAPES

These need no example, and may be drawn in either direction. An example in the
file with the same name replaces them.

[[ *Name*
:[ *Drawing*
|  circle
:  One stroke, from anywhere on it
|  check
:  A short leg down and a long one up, to the right
|  cross
:  An X, in any order
|  triangle
:  One stroke from any corner, with a point at the top
|  zigzag
:  Four to six legs up and down, from side to side

# SEE ALSO

*gesturectl*(1), *gestured-bindings.json*(5)
