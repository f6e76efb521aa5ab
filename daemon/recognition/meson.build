recognition = declare_dependency(
  link_with: static_library('recognition',
    'machine.cpp',
    'machine_fingers.cpp',
    'machine_reports.cpp',
    'motion.cpp',
    'pad_recognizer.cpp',
    'recognizer.cpp',
    'reporter.cpp',
    'shape.cpp',
    'taps.cpp',
    'velocity.cpp',
    dependencies: protocol,
    # Frames hold only finite numbers, which makes every clamp and comparison one instruction.
    cpp_args: '-ffinite-math-only',
    override_options: one_translation_unit,
  ),
  dependencies: protocol,
)
