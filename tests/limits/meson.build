limits_environment = cli_environment + {
  'PYTHONPATH': meson.current_source_dir() / '../cli',
  'SANITIZERS': get_option('b_sanitize'),
}
foreach topic : ['stated_limits', 'memory', 'full_disk', 'saved_files']
  test(topic, numpy_python, args: ['-B', '-m', 'unittest', 'test_' + topic], suite: 'limits',
       workdir: meson.current_source_dir(), env: limits_environment, depends: program,
       timeout: 600)
endforeach
