ctl_common = declare_dependency(
  link_with: static_library('ctl-common', 'help.cpp', 'output.cpp', dependencies: protocol),
  dependencies: protocol,
)

# Each group of verbs adds itself to verb_groups, as a dependency with link_whole.
verb_groups = []
subdir('live')
subdir('recordings')
subdir('sweep')

gesturectl = executable('gesturectl',
  'main.cpp',
  dependencies: [ctl_common, cli11, verb_groups],
  install: true,
)

install_data('completion/gesturectl.bash',
  install_dir: get_option('datadir') / 'bash-completion/completions',
  rename: 'gesturectl',
)
install_data('completion/_gesturectl', install_dir: get_option('datadir') / 'zsh/vendor-completions')
