project('gestured', 'cpp', 'c',
  version: '0.2.0',
  license: 'MIT',
  meson_version: '>= 1.0',
  default_options: ['cpp_std=c++20', 'c_std=c11', 'warning_level=2', 'buildtype=release'],
)

cpp = meson.get_compiler('cpp')
add_project_arguments(
  cpp.get_supported_arguments(
    '-fvisibility=hidden', '-fvisibility-inlines-hidden',
    '-Wshadow', '-Wnon-virtual-dtor',
    # Designated initialisers leave members at their defaults on purpose.
    '-Wno-missing-field-initializers',
    # A note on every 32-bit ARM build, about g++ 7.1.
    '-Wno-psabi',
  ),
  language: 'cpp',
)
# g++ 12 at -O3 sees overflows in fmt::join and std::string that are not there.
if cpp.get_id() == 'gcc' and cpp.version().version_compare('< 13')
  add_project_arguments('-Wno-stringop-overflow', '-Wno-restrict', language: 'cpp')
endif
# A game is built at -O0 by default, and that makes a swing twenty times slower.
if meson.is_subproject() and get_option('optimize') and get_option('optimization') == '0'
  add_project_arguments(cpp.get_supported_arguments('-O3'), language: 'cpp')
endif

# Private headers are included by their path from the root, public ones as <gestured/...>.
public_includes = include_directories('protocol/include', 'client/include')
includes = [include_directories('.'), public_includes]

# What all our code is compiled with. A dependency's arguments come after a game's global ones,
# which may turn off exceptions, and the tests for NaN that refuse bad input. Without errno a square
# root is one instruction, which takes 5% off a frame's recognition.
common = declare_dependency(
  compile_args: cpp.get_supported_arguments('-fexceptions', '-fno-fast-math', '-fno-math-errno'),
  include_directories: includes,
  dependencies: dependency('fmt', include_type: 'system'),
)
highway = dependency('libhwy', include_type: 'system')

# Builds faster, and lets the compiler inline across the stages that a frame passes through.
one_translation_unit = ['unity=on', 'unity_size=99']

input = get_option('input').require(host_machine.system() == 'linux')
libsystemd = dependency('libsystemd', 'libelogind',
  version: '>= 247',
  required: input.auto() and not meson.is_subproject() ? true : input,
)
build_input = libsystemd.found()
build_programs = get_option('programs').disable_auto_if(meson.is_subproject()).require(
  build_input, error_message: 'they need the input library').allowed()

if build_programs
  cli11 = dependency('CLI11', include_type: 'system')
  json = dependency('nlohmann_json', include_type: 'system')
endif

if build_input
  subdir('protocol')
  subdir('daemon')
endif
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
