test('backends', executable('test_backends', 'test_backend.c', dependencies: test_support),
  env: driver_environment, timeout: 600)
