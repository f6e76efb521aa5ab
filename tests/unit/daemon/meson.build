test('daemon', executable('daemon-test',
  'outbox_test.cpp',
  'protocol_test.cpp',
  dependencies: [service, gtest],
  override_options: quick_to_compile,
))
