service = declare_dependency(
  link_with: static_library('service',
    'bus_object.cpp',
    'bus_util.cpp',
    'gatekeeper.cpp',
    'hub.cpp',
    'log.cpp',
    'outbox.cpp',
    'peers.cpp',
    'reception.cpp',
    'seats.cpp',
    'service.cpp',
    'signal_window.cpp',
    'stream_channel.cpp',
    'subscription.cpp',
    dependencies: [config, input, recognition],
    override_options: one_translation_unit,
  ),
  dependencies: [config, input, recognition],
)

gestured = executable('gestured', 'main.cpp', dependencies: service, install: true)
