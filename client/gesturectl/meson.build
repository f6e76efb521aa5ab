# Each group of verbs adds itself to verb_groups, as a dependency with link_whole.
verb_groups = []
subdir('live')
subdir('recordings')
subdir('sweep')

gesturectl = executable('gesturectl',
  'main.cpp',
  dependencies: [protocol, cli11, verb_groups],
  install: true,
)
