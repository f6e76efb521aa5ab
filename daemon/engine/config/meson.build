config = declare_dependency(
  link_with: static_library('config',
    'config.cpp',
    'filter_config.cpp',
    dependencies: [program_base],
  ),
  dependencies: [program_base],
)
