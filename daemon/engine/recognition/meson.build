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
    # Loops over a few fingers are too short to repay the set-up of a vector loop.
    cpp_args: ['-ffinite-math-only', '-fno-tree-vectorize', '-ftree-slp-vectorize'],
    override_options: one_translation_unit,
  ),
  dependencies: protocol,
)
