rig = declare_dependency(
  link_with: static_library('rig', 'rig.cpp', dependencies: program_base),
  dependencies: [program_base, gestured_dep],
)
gio = dependency('gio-2.0', include_type: 'system')

foreach name, dependencies : {'latency': [rig, gio], 'scale': [rig]}
  benchmark(name, executable(name, name + '.cpp', dependencies: dependencies),
    env: test_environment,
    depends: gestured,
    timeout: 600,
  )
endforeach

benchmark('frame-cost', python,
  args: [files('frame_cost.py'), executable('frame-cost',
    'frame_cost.cpp',
    '../../support/allocations.cpp',
    dependencies: [evdev, recognition],
  )],
  timeout: 120,
)

benchmark('footprint', python,
  args: [
    files('footprint.py'),
    executable('footprint-game', 'footprint_game.cpp', dependencies: gestured_dep),
  ],
  env: test_environment + {'PYTHONPATH': meson.project_source_root() / 'tests/support'},
  depends: gestured,
  timeout: 300,
)
