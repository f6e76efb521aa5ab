# What pkg-config and CMake read. Our libraries go in by name, so that their own dependencies are
# asked only of those who link statically.
static_only = get_option('default_library') == 'static'
bus_library = build_input ? libsystemd.name().substring(3) : ''
runtime = ['-lfmt', '-lstdc++', '-lm']

packages = {'gestured-sweep': ['A swept hit test for games', ['-lgestured-sweep'], ['-lhwy']]}
if build_input
  packages += {'gestured': [
    'Touch gestures and a swept hit test for games',
    # A game that only wants touch must not load the hit test, whatever its linker's default.
    ['-lgestured', '-Wl,--push-state,--as-needed', '-lgestured-sweep', '-Wl,--pop-state'],
    ['-lhwy', '-l' + bus_library],
  ]}
endif
if build_programs
  packages += {'gestured-replay': [
    'Recording and replaying the touches of a game',
    ['-lgestured-replay'] + packages['gestured'][1],
    ['-lmtdev'] + packages['gestured'][2],
  ]}
endif

foreach name, package : packages
  import('pkgconfig').generate(
    name: name,
    description: package[0],
    libraries: ['-L${libdir}', package[1], static_only ? package[2] + runtime : []],
    libraries_private: package[2] + runtime,
    version: meson.project_version(),
  )
endforeach

foreach file : ['gestured-config.cmake', 'gestured-config-version.cmake']
  configure_file(input: file + '.in', output: file,
    format: 'cmake@',
    configuration: {
      'version': meson.project_version(),
      'libdir': get_option('prefix') / get_option('libdir'),
      'includedir': get_option('prefix') / get_option('includedir'),
      'static_only': static_only ? 'ON' : 'OFF',
      'bus_library': bus_library,
      'replay': build_programs ? 'ON' : 'OFF',
    },
    install_dir: get_option('libdir') / 'cmake/gestured',
  )
endforeach
