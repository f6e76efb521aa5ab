test('recognition', executable('recognition-test',
  'accuracy_test.cpp',
  'gestures_test.cpp',
  'options_test.cpp',
  'properties_test.cpp',
  'strokes.cpp',
  dependencies: [recognition, program_base, gtest],
  override_options: quick_to_compile,
), timeout: 120)
