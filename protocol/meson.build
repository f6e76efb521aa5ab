protocol_library = static_library('protocol',
  'bus.cpp',
  'dict.cpp',
  'json.cpp',
  'loop.cpp',
  'names.cpp',
  'options.cpp',
  'settings.cpp',
  'stream.cpp',
  'text.cpp',
  include_directories: includes,
  dependencies: [fmt, libsystemd],
  override_options: one_translation_unit,
)
protocol = declare_dependency(
  link_with: protocol_library,
  include_directories: includes,
  dependencies: [fmt, libsystemd],
)

install_subdir('include/gestured', install_dir: get_option('includedir'))
