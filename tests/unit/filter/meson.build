test('filter', executable('filter-test',
  'claims_test.cpp',
  'properties_test.cpp',
  '../../support/allocations.cpp',
  dependencies: [filter_parts, gtest],
  override_options: quick_to_compile,
), timeout: 120)
