test('backends',
  executable('test_backends', 'test_backend.c', 'gles/test_device.c', 'vulkan/test_device.c',
             dependencies: test_support),
  env: driver_environment, timeout: 600)

if get_option('vulkan')
  subdir('vulkan')
endif
