criterion = dependency('criterion', include_type: 'system')
# Debian's Python packages belong to the system's Python, which need not be the first on the path.
numpy_python = find_program('/usr/bin/python3', 'python3')

subdir('support')
subdir('backends')
subdir('kernels')
subdir('reports')
subdir('bench')

gpu_backends = get_option('gles') ? ['fragment', 'feedback', 'scatter'] : []
gpu_backends += get_option('vulkan') ? ['vulkan'] : []

program_environment = {
  'PROGRAM': program.full_path(),
  'PLANTED_PROGRAM': planted_program.full_path(),
  'FAULTY_DRIVER': faulty_driver.full_path(),
  'GPU_BACKENDS': ' '.join(gpu_backends),
  'SANITIZERS': get_option('b_sanitize'),
  'PYTHONPATH': meson.current_source_dir() / 'support',
}

test('report page', numpy_python, args: ['-B', '-m', 'unittest'], suite: 'reports',
     workdir: meson.current_source_dir() / 'reports/formats/html',
     env: program_environment + {'WRITE_SAMPLES': write_samples.full_path()},
     depends: [program, faulty_driver, write_samples], timeout: 600)

# These run the real program.
foreach path : [
  'backends/gles/test_drivers', 'backends/glsl/test_dumps', 'backends/webgpu/test_outside_a_browser',
  'backends/gles/test_gles_compute', 'bench/ab/test_ab', 'bench/check/test_gating',
  'bench/cli/test_options', 'bench/cli/test_usage', 'bench/cli/test_verdicts',
  'bench/input/test_input', 'bench/input/test_kernel', 'bench/input/test_kernel_properties',
  'bench/input/test_tables',
  'bench/input/test_values', 'bench/process/test_failures', 'bench/record/test_files',
  'bench/input/test_passes', 'bench/system/test_cpu_version', 'examples/test_kernels',
  'bench/run/test_hardware', 'bench/run/test_rounds',
  'bench/input/test_channels', 'bench/input/test_heatmap',
  'bench/run/test_run', 'bench/run/test_steps', 'compatibility/test_format_1',
  'examples/test_ci_scripts', 'examples/test_judge_shim', 'packaging/test_quickstart',
  'limits/test_full_disk', 'limits/test_memory',
  'limits/test_saved_files', 'limits/test_stated_limits', 'reports/formats/test_export',
  'reports/regression/compare/test_compare', 'reports/regression/history/test_history',
  'structure/test_structure',
]
  module = path.split('/')[-1]
  test(module.replace('test_', ''), numpy_python, args: ['-B', '-m', 'unittest', module],
       suite: path.split('/')[0], workdir: import('fs').parent(meson.current_source_dir() / path),
       env: program_environment,
       depends: [program, planted_program, faulty_driver], timeout: 600)
endforeach

if get_option('gles')
  no_draws = shared_module('no_draws', 'export/no_draws.c', dependencies: driver_headers,
                           override_options: 'b_sanitize=none')
  foreach target : ['c', 'web']
    test('export to ' + target, numpy_python, args: ['-B', '-m', 'unittest', 'test_' + target],
         suite: 'export', workdir: meson.current_source_dir() / 'export',
         env: program_environment + {'NO_DRAWS': no_draws.full_path()},
         depends: [program, faulty_driver, no_draws], timeout: 600)
  endforeach
endif

if get_option('vulkan')
  no_dispatches = shared_module('no_dispatches', 'export/no_dispatches.c',
                                dependencies: driver_headers, override_options: 'b_sanitize=none')
  test('export vulkan', numpy_python, args: ['-B', '-m', 'unittest', 'test_vulkan'],
       suite: 'export', workdir: meson.current_source_dir() / 'export',
       env: program_environment + {'NO_DISPATCHES': no_dispatches.full_path()},
       depends: [program, no_dispatches], timeout: 600)
endif

if get_option('gles') and get_option('vulkan')
  test('cost tools', numpy_python, args: ['-B', '-m', 'unittest'], suite: 'measurements',
       workdir: meson.current_source_dir() / 'measurements', depends: time_problems,
       env: {'TIME_PROBLEMS': time_problems.full_path(),
             'PYTHONPATH': meson.project_source_root() / 'measurements/costs'})
endif

test('check', program, args: ['check', '-o', meson.current_build_dir() / 'check'],
     suite: 'conformance', is_parallel: false, timeout: 1800)
