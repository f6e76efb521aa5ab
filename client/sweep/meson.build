# Highway's NEON target asks at run time for crypto instructions that some boards lack, and SVE
# vectors cannot be members of a struct. Every AArch64 processor has NEON.
highway_targets = host_machine.cpu_family().startswith('x86') ? [
  '-DHWY_DISABLED_TARGETS=(HWY_SSSE3|HWY_AVX3_DL)',
] : [
  '-DHWY_COMPILE_ONLY_STATIC',
  '-DHWY_DISABLED_TARGETS=(HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128|HWY_RVV)',
]

# Packing pairs of a Vec3's doubles into vectors costs more in shuffles and stalls than it saves.
scalar_tuning = ['-fno-tree-slp-vectorize', '-fno-trapping-math']
if cpp.get_id() == 'gcc' and get_option('b_sanitize') == 'none'
  scalar_tuning += '--param=sra-max-scalarization-size-Ospeed=256'
elif cpp.get_id() == 'gcc'
  # With a sanitizer, g++ takes time in the square of a function's size.
  scalar_tuning += '-fno-inline'
endif

sweep_library = static_library('sweep',
  'c_api.cpp',
  'checks.cpp',
  'motion.cpp',
  'outline.cpp',
  'search.cpp',
  'swing.cpp',
  'targets.cpp',
  'trace.cpp',
  'tree.cpp',
  'tree_build.cpp',
  'view.cpp',
  'world.cpp',
  dependencies: [common, highway],
  cpp_args: [highway_targets, scalar_tuning],
)
