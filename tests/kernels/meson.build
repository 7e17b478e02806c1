test('kernels',
  executable('test_kernels',
    'histogram/test_binning.c', 'test_costs.c', 'test_coverage.c', 'test_hardware_plans.c',
    'test_inputs.c', 'test_planted_faults.c', 'test_references.c', 'test_shaders.c',
    'test_variants.c',
    c_args: '-DKERNELS_FOLDER="@0@"'.format(meson.project_source_root() / 'kernels'),
    dependencies: test_support),
  env: driver_environment, timeout: 900)
