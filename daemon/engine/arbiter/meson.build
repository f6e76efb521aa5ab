arbiter = declare_dependency(
  link_with: static_library('arbiter',
    'arbiter.cpp',
    'channel.cpp',
    'interest.cpp',
    'panel_claim.cpp',
    dependencies: [protocol],
  ),
  dependencies: [protocol],
)
