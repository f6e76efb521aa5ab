test('daemon', executable('daemon-test',
  'health_test.cpp',
  'idle_test.cpp',
  'outbox_test.cpp',
  'pen_test.cpp',
  'protocol_test.cpp',
  dependencies: [service, gtest],
  override_options: quick_to_compile,
), env: test_environment)
