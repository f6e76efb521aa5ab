test('input', executable('input-test',
  'decoder_test.cpp',
  'reader_test.cpp',
  'size_test.cpp',
  cpp_args: '-DGESTURED_SAMPLES="@0@"'.format(meson.project_source_root() / 'tests/support/samples'),
  dependencies: [ctl_parts, gtest],
  override_options: quick_to_compile,
))
