service = declare_dependency(
  link_with: static_library('service',
    'bus_object.cpp',
    'caller_lookup.cpp',
    'hub.cpp',
    'outbox.cpp',
    'peers.cpp',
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
