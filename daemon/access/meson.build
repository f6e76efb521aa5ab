access = declare_dependency(
  link_with: static_library('access',
    'access_policy.cpp',
    'seats.cpp',
    dependencies: [program_base],
  ),
  dependencies: [program_base],
)
