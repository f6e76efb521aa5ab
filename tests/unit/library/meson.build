# Through the shared library, as a game sees it.
test('library', executable('library-test',
  'bindings_test.cpp',
  'c_api_test.cpp',
  'camera_test.cpp',
  'chaos_test.cpp',
  'controls_test.cpp',
  'feeding_test.cpp',
  'frames_test.cpp',
  'idle_test.cpp',
  'lifetime_test.cpp',
  'replay_test.cpp',
  'shapes_test.cpp',
  'together_test.cpp',
  'touches_test.cpp',
  'viewport_test.cpp',
  include_directories: includes,
  dependencies: [gestured_replay_dep, gtest],
  override_options: quick_to_compile,
), timeout: 120)

# For tests/service/test_library_replay.py.
executable('replayer', 'replayer.cpp', dependencies: [gestured_replay_dep])

# For tests/guest/desktop/test_sdl.py. PKG_CONFIG_PATH may point at an SDL 3 that the system lacks.
foreach version, header : {'sdl2': 'SDL.h', 'sdl3': 'SDL3/SDL.h'}
  sdl = dependency(version, include_type: 'system', required: false)
  if sdl.found()
    executable(version + '-probe', 'sdl_probe.c',
      c_args: '-DSDL_HEADER=<@0@>'.format(header),
      dependencies: [gestured_dep, sdl],
    )
  endif
endforeach

# For tests/service/test_library.py.
executable('probe', 'probe.cpp', dependencies: gestured_dep, override_options: ['optimization=1'])
