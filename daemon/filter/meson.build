filter_parts = declare_dependency(
  link_with: static_library('filter-parts',
    'clone_store.cpp',
    'encoder.cpp',
    'filtered_panel.cpp',
    'inheritance.cpp',
    'panel_state.cpp',
    'panels.cpp',
    'pointer.cpp',
    'readers.cpp',
    'relay.cpp',
    'uinput.cpp',
    dependencies: [recordings],
  ),
  dependencies: [recordings],
)

gestured_filter = executable('gestured-filter', 'main.cpp',
  dependencies: filter_parts,
  install: true,
)
