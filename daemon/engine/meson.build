subdir('recognition')

if build_programs
  subdir('config')
  subdir('evdev')
  subdir('recordings')
endif
