regression = declare_dependency(
  link_with: static_library('regression',
    'change.c', 'device_identity.c', 'diff.c', 'diff_judgement.c', 'diff_output.c', 'differences.c',
    'export.c', 'history.c', 'history_chart.c', 'history_events.c', 'history_files.c',
    'history_judgement.c', 'history_output.c', 'history_trends.c', 'history_upgrades.c', 'output.c',
    'pairs.c', 'phases.c', 'steps.c', 'student.c',
    dependencies: reports),
  dependencies: reports)
