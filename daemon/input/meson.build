input_needs = [config, dependency('libudev')]

# What gesturectl shares with the daemon. It is apart so that gesturectl does not load libinput.
decoding = declare_dependency(
  link_with: static_library('decoding',
    'anonymous.cpp',
    'catalogue.cpp',
    'decoder.cpp',
    'description.cpp',
    'displays.cpp',
    'evdev_node.cpp',
    'evemu.cpp',
    'first_slot.cpp',
    'geometry.cpp',
    'panel.cpp',
    'recording.cpp',
    'slots.cpp',
    dependencies: [input_needs, dependency('libevdev'), dependency('mtdev')],
    override_options: one_translation_unit,
  ),
  dependencies: input_needs,
)

input = declare_dependency(
  link_with: static_library('input-sources',
    'attachment.cpp',
    'hardware.cpp',
    'pad_translator.cpp',
    'replay.cpp',
    'touchpad.cpp',
    'touchscreen.cpp',
    dependencies: [decoding, dependency('libinput', version: '>= 1.19')],
    override_options: one_translation_unit,
  ),
  dependencies: decoding,
)
