test('kernels',
  executable('test_kernels',
    'test_binning.c', 'test_coverage.c', 'test_inputs.c', 'test_planted_faults.c',
    'test_references.c', 'test_variants.c',
    dependencies: test_support),
  env: driver_environment, timeout: 900)
