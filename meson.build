project('gestured', 'cpp', 'c',
  version: '0.1.0',
  license: 'MIT',
  meson_version: '>= 1.0',
  default_options: ['cpp_std=c++20', 'c_std=c11', 'warning_level=2', 'buildtype=release'],
)

cpp = meson.get_compiler('cpp')
add_project_arguments(
  '-DGESTURED_VERSION="@0@"'.format(meson.project_version()),
  '-fvisibility=hidden', '-fvisibility-inlines-hidden', '-fno-math-errno', '-fno-plt',
  '-Wshadow', '-Wnon-virtual-dtor',
  # Designated initialisers leave members at their defaults on purpose.
  '-Wno-missing-field-initializers',
  language: 'cpp',
)

# Private headers are included by their path from the root, public ones as <gestured/...>.
public_includes = include_directories('protocol/include', 'client/include')
includes = [include_directories('.'), public_includes]

# The library needs these three and nothing else.
fmt = dependency('fmt', include_type: 'system')
highway = dependency('libhwy', include_type: 'system')
libsystemd = dependency('libsystemd', version: '>= 252')

# Builds faster, and lets the compiler inline across the stages that a frame passes through.
one_translation_unit = ['unity=on', 'unity_size=99']

build_programs = get_option('programs').disable_auto_if(meson.is_subproject()).allowed()

if build_programs
  cli11 = dependency('CLI11', include_type: 'system')
  json = dependency('nlohmann_json', include_type: 'system')
endif

subdir('protocol')
subdir('daemon')
subdir('client')

if build_programs
  subdir('client/gesturectl')
  subdir('systemd')
  subdir('man')

  if get_option('tests')
    subdir('client/examples')
    subdir('tests')
  endif
endif
