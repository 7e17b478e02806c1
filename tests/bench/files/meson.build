# Debian's NumPy and Pillow belong to the system's Python, which need not be the first on the path.
numpy_python = find_program('/usr/bin/python3', 'python3')

test('array files',
  executable('test_array_files',
    'support.c', 'test_array_file.c', 'test_npy.c', '../../fuzz/npy.c',
    c_args: ['-DPYTHON="@0@"'.format(numpy_python.full_path()),
             '-DSOURCE_ROOT="@0@"'.format(meson.project_source_root())],
    dependencies: [array_files, criterion]),
  timeout: 120)
