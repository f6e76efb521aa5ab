subdir('engine')

if build_programs
  subdir('devices')
  subdir('access')
  subdir('service')
  subdir('filter')
endif
