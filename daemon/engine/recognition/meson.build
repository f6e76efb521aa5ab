recognition = declare_dependency(
  link_with: static_library('recognition',
    'machine.cpp',
    'motion.cpp',
    'pad_recognizer.cpp',
    'recognizer.cpp',
    'reporter.cpp',
    'shape.cpp',
    'taps.cpp',
    'velocity.cpp',
    dependencies: protocol,
  ),
  dependencies: protocol,
)
