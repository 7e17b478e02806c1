subdir('files')

version_header = vcs_tag(
  input: configure_file(input: 'version.h.in', output: 'version.h.in',
                        configuration: {'version': meson.project_version(), 'commit': '@VCS_TAG@'}),
  output: 'version.h',
  command: ['git', 'describe', '--always', '--dirty=+', '--exclude=*'],
  fallback: 'unknown')

bench_sources = files(
  'case.c', 'contest.c', 'errors.c', 'expansion.c', 'gate.c', 'host.c', 'inventory.c', 'journal.c',
  'lanes.c', 'outcomes.c', 'progress.c', 'record.c', 'rig.c', 'search.c', 'selection.c',
  'session.c', 'sizes.c', 'text_file.c', 'tuning.c', 'user_input.c',
  'worker_link.c', 'yardsticks.c',
  'commands/check.c', 'commands/commands.c', 'commands/devices.c', 'commands/list.c',
  'commands/report.c', 'commands/run.c', 'commands/tune.c',
  'worker/dataset.c', 'worker/dump.c', 'worker/forecast.c', 'worker/outcome.c', 'worker/probing.c',
  'worker/sampling.c', 'worker/trial.c', 'worker/worker.c',
)
bench_dependencies = [kernels, reports, array_files, jansson]

bench = declare_dependency(
  link_with: static_library('bench', bench_sources, version_header,
                            dependencies: bench_dependencies),
  dependencies: bench_dependencies)
