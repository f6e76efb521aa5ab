devices = declare_dependency(
  link_with: static_library('devices',
    'hardware.cpp',
    'pad_translator.cpp',
    'plugged_device.cpp',
    'replay.cpp',
    'touchpad.cpp',
    'touchscreen.cpp',
    'unheard_input.cpp',
    dependencies: [recordings, dependency('libinput', version: '>= 1.19')],
  ),
  dependencies: [recordings],
)
