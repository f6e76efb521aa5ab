replay_library = static_library('replay',
  'c_api.cpp',
  'recorder.cpp',
  'replay.cpp',
  dependencies: [recordings, recognition],
)
