# Each part adds its static library to library_parts.
library_parts = []
subdir('sweep')
subdir('input')

libgestured = shared_library('gestured',
  link_whole: library_parts,
  dependencies: [recognition, highway],
  version: meson.project_version(),
  install: true,
)
gestured_dep = declare_dependency(link_with: libgestured, include_directories: public_includes)
meson.override_dependency('gestured', gestured_dep)

install_subdir('include/gestured', install_dir: get_option('includedir'))
