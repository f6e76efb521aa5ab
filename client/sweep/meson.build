# Adding a target takes 25% longer without the first, and a swing 11% without the second.
scalar_tuning = ['-fno-trapping-math']
if cpp.get_id() == 'gcc' and get_option('b_sanitize') == 'none'
  scalar_tuning += '--param=sra-max-scalarization-size-Ospeed=256'
elif cpp.get_id() == 'gcc'
  # With a sanitizer, g++ takes time in the square of a function's size.
  scalar_tuning += '-fno-inline'
endif

# Highway's headers name the type __fp16, which g++ has on 32-bit ARM only when asked.
half_floats = host_machine.cpu_family() == 'arm' ? cpp.get_supported_arguments('-mfp16-format=ieee') : []

sweep_library = static_library('sweep',
  'c_api.cpp',
  'hit_list.cpp',
  'hull.cpp',
  'mesh.cpp',
  'motion.cpp',
  'outline.cpp',
  'search.cpp',
  'slicer.cpp',
  'struck.cpp',
  'swing.cpp',
  'targets.cpp',
  'trace.cpp',
  'tree.cpp',
  'tree_build.cpp',
  'view.cpp',
  'world.cpp',
  dependencies: [common, highway],
  cpp_args: [scalar_tuning, half_floats],
)
