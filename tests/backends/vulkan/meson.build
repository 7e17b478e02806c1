test('vulkan',
  executable('test_vulkan', 'test_real_gpus.c', 'test_statistics.c',
             files('../../support/faulty_vulkan.c'), dependencies: test_support),
  env: driver_environment, timeout: 600)
