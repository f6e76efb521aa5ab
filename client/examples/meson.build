# They see the public headers only.
executable('minimal-c', 'minimal.c', dependencies: gestured_dep)
executable('minimal-cpp', 'minimal.cpp', dependencies: gestured_dep)

sdl2 = dependency('sdl2', version: '>= 2.0.22', include_type: 'system', required: false)
if sdl2.found()
  executable('harvest',
    'game/apples.cpp',
    'game/canvas.cpp',
    'game/field.cpp',
    'game/game.cpp',
    'game/main.cpp',
    'game/scenery.cpp',
    dependencies: [gestured_dep, sdl2],
    override_options: one_translation_unit,
  )
endif
