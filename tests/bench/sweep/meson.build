bullet = dependency('bullet', include_type: 'system', required: false)
if bullet.found()
  benchmark('sweep', executable('sweep-bench',
    'bullet_world.cpp',
    'duel.cpp',
    'sweep_bench.cpp',
    'walls.cpp',
    dependencies: [gestured_dep, sweep_oracle, bullet],
  ), env: test_environment, timeout: 600)
endif
