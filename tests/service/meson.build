# Every test_*.py here runs real binaries against a private bus.
test('service', python,
  args: ['-m', 'pytest', '-q', '-rs', '-n', '4', '-p', 'no:cacheprovider', meson.current_source_dir()],
  env: test_environment + {'GESTURED_SANITIZE': get_option('b_sanitize')},
  is_parallel: false,
  timeout: 600,
)
