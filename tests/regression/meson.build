test('statistics',
  executable('test_regression',
    'test_device_identity.c', 'test_pinning.c', 'test_replays.c', 'test_statistics.c',
    'test_steps.c',
    dependencies: [bench, criterion]),
  suite: 'regression', workdir: meson.current_source_dir(), timeout: 300)

foreach topic : ['ab', 'ci_scripts', 'compare', 'history']
  test(topic, numpy_python, args: ['-B', '-m', 'unittest', 'test_' + topic], suite: 'regression',
       workdir: meson.current_source_dir(),
       env: cli_environment + {'PYTHONPATH': meson.project_source_root() / 'tests/cli',
                               'PLANTED_PROGRAM': planted_program.full_path()},
       depends: [program, planted_program], timeout: 600)
endforeach
