# NAME.cpp defines LLVMFuzzerTestOneInput, and corpus/NAME holds its seeds and past findings.
# Ordinary builds replay the corpus as a test.
fuzz_targets = {
  'bindings': 'ctl_parts',
  'claims': 'filter_parts',
  'config': 'config',
  'options': 'protocol',
  'recordings': 'ctl_parts',
  'scenes': 'ctl_parts',
  'shapes': 'ctl_parts',
  'stream': 'program_base',
}

replay_corpus = static_library('replay-corpus', 'replay_corpus.cpp')
add_test_setup('fuzz', timeout_multiplier: 0)

foreach name, code_under_test : fuzz_targets
  corpus = meson.current_source_dir() / 'corpus' / name
  fuzzing = get_option('fuzzers')
  program = executable('fuzz-' + name, name + '.cpp',
    dependencies: get_variable(code_under_test),
    link_with: fuzzing ? [] : replay_corpus,
    link_args: fuzzing ? ['-fsanitize=fuzzer'] : [],
  )
  # libFuzzer writes into the first folder that it is given.
  found = meson.current_build_dir() / 'found' / name
  if fuzzing
    run_command('mkdir', '-p', found, check: true)
  endif
  test('fuzz-' + name, program, suite: 'fuzz',
    # Its own status for a finding, 77, would be a skip to meson.
    args: fuzzing ? ['-error_exitcode=1', found, corpus] : [corpus],
  )
endforeach
