# gesturectl follows shapes on a Connection, so it links these too.
shape_tracking = declare_dependency(
  link_with: static_library('shape-tracking',
    'profile.cpp',
    'sketchpad.cpp',
    'tracker.cpp',
    dependencies: protocol,
  ),
  dependencies: protocol,
)

shape_sources = files('c_shapes.cpp', 'distance.cpp', 'ready.cpp', 'shape_set.cpp')
