test('daemon', executable('daemon-test',
  'outbox_test.cpp',
  'protocol_test.cpp',
  dependencies: [service, gtest],
  override_options: one_translation_unit,
))
