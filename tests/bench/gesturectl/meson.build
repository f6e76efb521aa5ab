benchmark('gesturectl', python,
  args: files('verbs.py'),
  env: test_environment + {'PYTHONPATH': meson.project_source_root() / 'tests/support'},
  timeout: 300,
)
