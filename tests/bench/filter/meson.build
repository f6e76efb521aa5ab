benchmark('filter-leaks', python,
  args: files('../../support/filter_trials.py'),
  env: test_environment,
  depends: gesturectl,
  timeout: 300,
)

# The guest's image is root's.
benchmark('filter', find_program('sh'),
  args: ['-c', 'if [ $(id -u) = 0 ]; then "$@"; else sudo "$@"; fi', '-', files('../../guest/run.sh'),
    meson.project_build_root(), 'desktop', '-s', 'guest/desktop/bench_filter.py'],
  depends: executable('filter-probe', 'probe.cpp', dependencies: filter_parts),
  timeout: 900,
)
