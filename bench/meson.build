subdir('files')

# `git archive`, and so `meson dist`, puts the commit in place of this file's placeholder.
archived_commit = import('fs').read('../packaging/archived-commit').strip()
version_header = vcs_tag(
  input: configure_file(input: 'version.h.in', output: 'version.h.in',
                        configuration: {'version': meson.project_version(), 'commit': '@VCS_TAG@'}),
  output: 'version.h',
  command: (archived_commit.startswith('$')
           ? ['git', 'describe', '--always', '--dirty=+', '--exclude=*']
           : ['echo', archived_commit]),
  fallback: 'unknown')

bench_sources = files(
  'case_filter.c', 'options.c', 'output_folder.c', 'resume.c',
  'agreement.c', 'case.c', 'contest.c', 'errors.c', 'expansion.c', 'gate.c', 'host.c',
  'inventory.c', 'journal.c', 'lanes.c', 'memory.c', 'outcomes.c', 'patterns.c', 'progress.c',
  'record.c', 'rig.c', 'search.c', 'selection.c', 'session.c', 'sizes.c', 'text_file.c',
  'tuning.c', 'user_input.c', 'user_kernel.c', 'worker_link.c', 'yardsticks.c',
  'ab/duel.c', 'ab/series.c', 'ab/side.c',
  'commands/ab.c', 'commands/check.c', 'commands/commands.c', 'commands/compare.c',
  'commands/devices.c', 'commands/gate_options.c', 'commands/history.c', 'commands/list.c',
  'commands/report.c', 'commands/run.c', 'commands/tune.c',
  'worker/dataset.c', 'worker/dump.c', 'worker/forecast.c', 'worker/frames.c', 'worker/outcome.c',
  'worker/probing.c', 'worker/pinning.c', 'worker/sampling.c', 'worker/trial.c', 'worker/worker.c',
)
bench_dependencies = [kernels, reports, regression, array_files, jansson]

bench = declare_dependency(
  link_with: static_library('bench', bench_sources, version_header,
                            dependencies: bench_dependencies),
  dependencies: bench_dependencies)
