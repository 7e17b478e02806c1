test('array files',
  executable('test_array_files',
    'support.c', 'test_array_file.c', 'test_npy.c',
    c_args: ['-DPYTHON="@0@"'.format(numpy_python.full_path()),
             '-DSOURCE_ROOT="@0@"'.format(meson.project_source_root())],
    dependencies: [array_files, scratch_folder]),
  timeout: 120)
