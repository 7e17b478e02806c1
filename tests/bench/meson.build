subdir('files')

test('bench',
  executable('test_bench',
    'test_gate.c', 'test_inventory.c', 'test_journal.c', 'test_selection.c', 'test_sizes.c',
    'test_tuning.c',
    dependencies: test_support),
  env: driver_environment, timeout: 300)
