# A program links only the objects that it uses.
protocol = declare_dependency(
  link_with: static_library('protocol',
    'base/text.cpp',
    'model/claims.cpp',
    'model/names.cpp',
    'model/settings.cpp',
    'wire/bus.cpp',
    'wire/dict.cpp',
    'wire/stream.cpp',
    'wire/validation.cpp',
    dependencies: [common, libsystemd],
  ),
  dependencies: [common, libsystemd],
)

if build_programs
  program_base = declare_dependency(
    link_with: static_library('program-base',
      'base/input_file.cpp',
      'base/input_loop.cpp',
      'base/json_file.cpp',
      'base/json_syntax.cpp',
      'base/json_value.cpp',
      'base/log.cpp',
      'base/loop.cpp',
      'wire/bus_calls.cpp',
      'wire/json.cpp',
      dependencies: [protocol, json],
    ),
    dependencies: [protocol, json],
  )
endif
