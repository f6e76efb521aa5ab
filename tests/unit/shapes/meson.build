test('shapes', executable('shapes-test',
  'shape_set_test.cpp',
  'tracker_test.cpp',
  '../../support/allocations.cpp',
  dependencies: [gestured_dep, shape_tracking, gtest],
  override_options: quick_to_compile,
))
