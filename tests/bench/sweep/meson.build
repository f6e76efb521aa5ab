bullet = dependency('bullet', include_type: 'system', required: false)
if bullet.found()
  benchmark('sweep', executable('sweep-bench',
    'bullet_world.cpp',
    'sweep_bench.cpp',
    dependencies: [gestured_dep, sweep_oracle, bullet],
  ), timeout: 300)
endif
