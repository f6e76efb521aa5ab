protocol_library = static_library('protocol',
  'settings.cpp',
  'text.cpp',
  include_directories: includes,
  dependencies: [fmt, libsystemd],
)
protocol = declare_dependency(
  link_with: protocol_library,
  include_directories: includes,
  dependencies: [fmt, libsystemd],
)

install_subdir('include/gestured', install_dir: get_option('includedir'))
