# Headers only: the real functions come from the libraries that the program has loaded.
driver_headers = []
foreach dependency : backend_dependencies
  driver_headers += dependency.partial_dependency(compile_args: true, includes: true)
endforeach
faulty_driver = shared_module('faulty_driver', 'faulty_driver.c', c_args: backend_flags,
                              dependencies: [base, driver_headers])

gpu_backends = get_option('gles') ? ['fragment', 'feedback', 'scatter'] : []
gpu_backends += get_option('vulkan') ? ['vulkan'] : []

cli_environment = {
  'PROGRAM': program.full_path(),
  'FAULTY_DRIVER': faulty_driver.full_path(),
  'GPU_BACKENDS': ' '.join(gpu_backends),
}
foreach topic : ['usage', 'run', 'input', 'failures', 'gating', 'kernel', 'steps',
                 'gles_compute', 'verdicts', 'files', 'options', 'values', 'kernel_properties']
  test(topic, numpy_python, args: ['-B', '-m', 'unittest', 'test_' + topic], suite: 'cli',
       workdir: meson.current_source_dir(), env: cli_environment,
       depends: [program, faulty_driver], timeout: 600)
endforeach
