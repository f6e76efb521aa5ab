access = declare_dependency(
  link_with: static_library('access',
    'access_policy.cpp',
    'seats.cpp',
    'user_database.cpp',
    dependencies: [program_base, dependency('threads')],
  ),
  dependencies: [program_base],
)
