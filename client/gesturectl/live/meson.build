live_needs = [ctl_common, config, gestured_dep]
live_verbs = declare_dependency(
  link_whole: static_library('live-verbs',
    'bind.cpp',
    'binding.cpp',
    'binding_listener.cpp',
    'bindings_file.cpp',
    'canvas.cpp',
    'condition.cpp',
    'daemon.cpp',
    'devices.cpp',
    'diagnosis.cpp',
    'file_watch.cpp',
    'launcher.cpp',
    'listener.cpp',
    'matcher.cpp',
    'monitor.cpp',
    'picture.cpp',
    'status.cpp',
    'terminal.cpp',
    'view.cpp',
    'wait.cpp',
    dependencies: live_needs,
    # Small sources that share the same headers build several times faster as one.
    override_options: one_translation_unit,
  ),
  dependencies: live_needs,
)
verb_groups += live_verbs

user_unit_dir = 'lib/systemd/user'
configure_file(
  input: 'gestured-bind.service.in',
  output: '@BASENAME@',
  configuration: {'bindir': get_option('prefix') / get_option('bindir')},
  install_dir: user_unit_dir,
)
install_data('gestured-bind-desktop.service', install_dir: user_unit_dir)
