test('gesturectl', executable('test-gesturectl',
  'bindings_file_test.cpp',
  'condition_test.cpp',
  'matcher_test.cpp',
  'output_test.cpp',
  'picture_test.cpp',
  dependencies: [gtest, ctl_parts],
  override_options: quick_to_compile,
))
