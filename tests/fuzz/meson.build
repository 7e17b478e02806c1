# An ordinary build replays each corpus as a test; ./fuzz links the harnesses with libFuzzer.
fuzzing = get_option('libfuzzer')
fuzz_support = static_library('fuzz_support', 'support.c', fuzzing ? [] : 'replay.c',
                              dependencies: base)

foreach parser : ['baseline', 'history', 'journal', 'npy', 'results', 'sizes', 'table', 'tuning']
  harness = executable('fuzz-' + parser, parser + '.c', link_with: fuzz_support,
                       link_args: fuzzing ? ['-fsanitize=fuzzer'] : [], dependencies: bench)
  if not fuzzing
    test('corpus ' + parser, harness, args: meson.current_source_dir() / parser + '_corpus',
         env: {'G_DEBUG': 'fatal-warnings'})
  endif
endforeach
