service = declare_dependency(
  link_with: static_library('service',
    'bus_object.cpp',
    'caller_lookup.cpp',
    'health.cpp',
    'hub.cpp',
    'outbox.cpp',
    'panel_log.cpp',
    'peers.cpp',
    'phantom_spot.cpp',
    'problems.cpp',
    'service.cpp',
    'signal_window.cpp',
    'stream_channel.cpp',
    'subscription.cpp',
    'unclaimed_streams.cpp',
    dependencies: [access, devices, recognition],
  ),
  dependencies: [access, devices, recognition],
)

gestured = executable('gestured', 'main.cpp', dependencies: service, install: true)
