# Each library: its objects, and what they link.
subdir('sweep')
libraries = {'gestured-sweep': [sweep_library, [common, highway]]}
if build_input
  subdir('shapes')
  subdir('input')
  libraries += {'gestured': [input_library, [recognition, shape_tracking]]}
endif
if build_programs
  subdir('replay')
  libraries += {'gestured-replay': [replay_library, [recordings, recognition]]}
endif

public_dependencies = []
foreach name, parts : libraries
  symbols = meson.current_source_dir() / 'lib' + name + '.sym'
  built = library(name,
    link_whole: parts[0],
    dependencies: parts[1] + (name == 'gestured-replay' ? public_dependencies : []),
    link_args: cpp.get_supported_link_arguments('-Wl,-Bsymbolic-functions') +
      (host_machine.system() in ['darwin', 'windows'] ? [] : ['-Wl,--version-script=' + symbols]),
    link_depends: symbols,
    version: '1.0.0',
    install: true,
  )
  # "gestured" gives both libraries, though neither links the other, and "gestured-replay" all.
  public_dependencies += declare_dependency(link_with: built, include_directories: public_includes)
  dependency = declare_dependency(dependencies: public_dependencies)
  meson.override_dependency(name, dependency)
  set_variable(name.underscorify() + '_dep', dependency)
endforeach

if build_input
  install_subdir('include/gestured', install_dir: get_option('includedir'))
  install_subdir('../protocol/include/gestured', install_dir: get_option('includedir'))
else
  install_headers('include/gestured/sweep.h', 'include/gestured/sweep.hpp',
    '../protocol/include/gestured/export.h', '../protocol/include/gestured/version.h',
    subdir: 'gestured',
  )
endif

subdir('package')
