subdir('recognition')

if build_programs
  subdir('arbiter')
  subdir('config')
  subdir('evdev')
  subdir('recordings')
endif
