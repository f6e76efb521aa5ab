sweep_needs = [ctl_common, config, gestured_dep]
sweep_verb = declare_dependency(
  link_whole: static_library('sweep-verb',
    'scene.cpp',
    'scene_drawing.cpp',
    'sweep.cpp',
    dependencies: sweep_needs,
    override_options: one_translation_unit,
  ),
  dependencies: sweep_needs,
)
verb_groups += sweep_verb
