# Through the shared library, as a game sees it.
test('library', executable('library-test',
  'bindings_test.cpp',
  'c_api_test.cpp',
  'chaos_test.cpp',
  'feeding_test.cpp',
  'frames_test.cpp',
  'lifetime_test.cpp',
  'shapes_test.cpp',
  'touches_test.cpp',
  'viewport_test.cpp',
  include_directories: includes,
  dependencies: [gestured_dep, gtest],
  override_options: quick_to_compile,
), timeout: 120)

# For tests/service/test_library.py.
executable('probe', 'probe.cpp', dependencies: gestured_dep, override_options: ['optimization=1'])
