test('bench',
  executable('test_bench',
    'input/test_numbers.c',
    'cases/test_selection.c',
    'system/test_pinning.c',
    'process/test_inventory.c',
    'record/test_resume.c', 'record/test_tuning_file.c',
    'check/test_expectations.c',
    dependencies: test_support),
  env: driver_environment, timeout: 300)

test('array files',
  executable('test_array_files',
    'input/arrays/support.c', 'input/arrays/test_array_file.c', 'input/arrays/test_npy.c',
    'input/tables/test_table.c',
    c_args: ['-DPYTHON="@0@"'.format(numpy_python.full_path()),
             '-DSOURCE_ROOT="@0@"'.format(meson.project_source_root())],
    dependencies: [bench, scratch_folder]),
  timeout: 120)

# Linked with nothing above it, which proves that it needs nothing there.
test('execute',
  executable('test_execute', 'execute/test_executor.c', dependencies: [execute, criterion]),
  env: driver_environment, timeout: 120)
