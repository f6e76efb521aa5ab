recordings = declare_dependency(
  link_with: static_library('recordings',
    'evemu.cpp',
    'evemu_writer.cpp',
    'evtest.cpp',
    'first_slot.cpp',
    'formats.cpp',
    'libinput_record.cpp',
    'recording.cpp',
    dependencies: [evdev],
  ),
  dependencies: [evdev],
)
