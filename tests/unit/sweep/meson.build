sweep_oracle = declare_dependency(
  link_with: static_library('sweep-oracle', 'oracle.cpp', 'real_data.cpp', dependencies: common),
  dependencies: common,
)

test('sweep', executable('sweep-test',
  'accuracy_test.cpp',
  'c_api_test.cpp',
  'clips_test.cpp',
  'parry_test.cpp',
  'picking_test.cpp',
  'rules_test.cpp',
  'slicer_test.cpp',
  'start_test.cpp',
  'swing_test.cpp',
  'trace_test.cpp',
  'walls_test.cpp',
  'world_test.cpp',
  link_with: sweep_library,
  dependencies: [sweep_oracle, highway, gtest],
  override_options: quick_to_compile,
), env: test_environment, timeout: 300)
