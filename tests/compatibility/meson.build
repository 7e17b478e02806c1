test('format 1', numpy_python, args: ['-B', '-m', 'unittest', 'test_format_1'],
     suite: 'compatibility', workdir: meson.current_source_dir(),
     env: cli_environment + {'PYTHONPATH': meson.project_source_root() / 'tests/cli'},
     depends: program, timeout: 120)
