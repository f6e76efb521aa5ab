gtest = [
  dependency('gtest_main', include_type: 'system'),
  dependency('gmock', include_type: 'system'),
]
# Debian's own, which sees the python3-* packages.
python = find_program('/usr/bin/python3')

test_environment = {
  'GESTURED_BUILD': meson.project_build_root(),
  'GESTURED_SOURCE': meson.project_source_root(),
  'PYTHONDONTWRITEBYTECODE': '1',
}
# GoogleTest's headers cost more to compile than most tests do.
quick_to_compile = one_translation_unit + ['optimization=1']

subdir('unit')
subdir('service')
subdir('fuzz')
if get_option('benchmarks')
  subdir('bench')
endif
