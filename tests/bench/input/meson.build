benchmark('recordings', python,
  args: files('recordings.py'),
  env: test_environment + {'PYTHONPATH': meson.project_source_root() / 'tests/support'},
  depends: gesturectl,
  timeout: 600,
)
