if get_option('gles')
  test('gles_statistics',
    executable('test_gles_statistics', 'gles/test_statistics.c', dependencies: test_support))
endif

test('glsl', executable('test_glsl', 'glsl/test_clean.c', dependencies: test_support))

test('backends',
  executable('test_backends', 'test_backend.c', 'gles/test_device.c', 'vulkan/test_device.c',
             dependencies: test_support),
  env: driver_environment, timeout: 600)

if get_option('vulkan')
  subdir('vulkan')
endif
