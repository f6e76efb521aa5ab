config = declare_dependency(
  link_with: static_library('config',
    'config.cpp',
    'input_file.cpp',
    'json_file.cpp',
    'json_value.cpp',
    dependencies: [protocol, json],
  ),
  dependencies: protocol,
)
