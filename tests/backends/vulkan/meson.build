test('vulkan',
  executable('test_vulkan', 'test_statistics.c', dependencies: test_support),
  env: driver_environment, timeout: 600)
