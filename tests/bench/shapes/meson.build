shape_benchmarks = []
foreach name, sources : {'matching': ['matching.cpp', 'dollar_q.cpp'], 'binding': ['binding.cpp']}
  shape_benchmarks += executable('shape-' + name, sources, '../../support/allocations.cpp',
    include_directories: includes,
    dependencies: gestured_dep,
  )
endforeach
benchmark('shapes', python, args: [files('run.py'), shape_benchmarks], timeout: 300)
