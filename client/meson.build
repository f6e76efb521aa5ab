# Each part adds its static library to library_parts.
library_parts = []
subdir('sweep')
subdir('input')

libgestured = shared_library('gestured',
  link_whole: library_parts,
  dependencies: [recognition, highway],
  link_args: [
    '-Wl,--version-script=' + meson.current_source_dir() / 'libgestured.map',
    '-Wl,-Bsymbolic-functions',
  ],
  link_depends: 'libgestured.map',
  version: meson.project_version(),
  install: true,
)
gestured_dep = declare_dependency(link_with: libgestured, include_directories: public_includes)
meson.override_dependency('gestured', gestured_dep)

install_subdir('include/gestured', install_dir: get_option('includedir'))

# The library goes in by name, so that its own dependencies are not asked of its users.
import('pkgconfig').generate(
  name: 'gestured',
  description: 'Touch gestures and a swept hit test for games',
  libraries: ['-L${libdir}', '-lgestured'],
  version: meson.project_version(),
)
