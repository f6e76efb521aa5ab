scdoc = find_program('scdoc', native: true)

foreach page : [
  'gesturectl.1',
  'gestured-outputs.1',
  'gestured-bindings.json.5',
  'gestured-shapes.json.5',
  'gestured.json.5',
  'org.gestured.Gestures1.5',
  'gestured.8',
  'gestured-filter.8',
]
  custom_target(page,
    input: page + '.scd',
    output: page,
    command: scdoc,
    feed: true,
    capture: true,
    install: true,
    install_dir: get_option('mandir') / 'man' + page.split('.')[-1],
  )
endforeach
