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
    # One translation unit lets the compiler inline across the stages of a frame.
    override_options: ['unity=on', 'unity_size=99'],
  ),
  dependencies: protocol,
)
