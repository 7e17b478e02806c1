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

# Runs one case on an open device. It needs no JSON, no other process and nothing of Linux.
execute_dependencies = [kernels, model, libpng, libjpeg, libcsv]
execute = declare_dependency(dependencies: execute_dependencies, link_with: static_library(
  'execute', 'errors.c',
  'input/numbers.c', 'input/options.c', 'input/text_file.c',
  'input/arrays/array_file.c', 'input/arrays/bin_values.c', 'input/arrays/bounds.c',
  'input/arrays/convert.c', 'input/arrays/decoder.c', 'input/arrays/jpeg.c',
  'input/arrays/npy_header.c', 'input/arrays/npy_read.c', 'input/arrays/npy_save.c',
  'input/arrays/png.c', 'input/arrays/points.c', 'input/arrays/table_array.c',
  'input/tables/cache.c', 'input/tables/cell.c', 'input/tables/header.c', 'input/tables/layout.c', 'input/tables/point_columns.c',
  'input/tables/rows.c', 'input/tables/sample.c', 'input/tables/table.c',
  'input/user_kernel/arrays.c', 'input/user_kernel/kernel_files.c', 'input/user_kernel/names.c',
  'input/user_kernel/passes.c',
  'cases/case.c', 'cases/case_filter.c', 'cases/case_id.c', 'cases/case_input.c',
  'cases/case_matrix.c', 'cases/parameters.c', 'cases/selection.c', 'cases/tuning.c',
  'execute/batching.c',
  'execute/case_outcome.c', 'execute/case_run.c', 'execute/claims.c', 'execute/dataset.c',
  'execute/dump.c', 'execute/executor.c', 'execute/frames.c', 'execute/probing.c',
  'execute/kernel_dump.c', 'execute/sampling.c', 'execute/time_estimate.c',
  dependencies: execute_dependencies))

system_sources = files('system/output_folder.c')
foreach name : ['child_process', 'cpu_version', 'host', 'interrupts', 'memory', 'pinning', 'streams']
  system_sources += files('system' / platform / name + '.c')
endforeach

export_templates = static_library('export_templates', custom_target(
  input: ['export/Makefile.in', 'export/README.md.in', 'export/example.c.in',
          'export/example.js.in', 'export/index.html.in', 'export/kernel.h.in'],
  output: 'export_templates.c', command: [embed, 'bench', '@CURRENT_SOURCE_DIR@', '@INPUT@']),
  c_args: embedding_flags, dependencies: base)

bench = declare_dependency(dependencies: [execute, reports], link_whole: export_templates,
                           link_with: static_library(
  'bench', version_header, system_sources,
  'export/c_files.c', 'export/caller_arrays.c', 'export/export_case.c', 'export/readme.c',
  'worker/protocol.c', 'worker/worker.c',
  'process/device_set.c', 'process/interleaved_timing.c', 'process/inventory.c',
  'process/worker_pool.c', 'process/worker_process.c',
  'record/journal.c', 'record/progress.c', 'record/results_writer.c', 'record/resume.c',
  'record/session.c', 'record/shader_sources.c', 'record/tuning_file.c',
  'run/ceilings.c', 'run/cross_check.c', 'run/round.c', 'run/rounds.c', 'run/sweep.c',
  'check/caselist.c', 'check/check_scheduler.c', 'check/expectations.c', 'check/patterns.c',
  'check/probe_records.c',
  'tune/search.c',
  'ab/paired_run.c', 'ab/sequential_test.c', 'ab/side.c',
  'cli/ab.c', 'cli/check.c', 'cli/commands.c', 'cli/compare.c', 'cli/devices.c',
  'cli/export.c', 'cli/gate_options.c',
  'cli/history.c', 'cli/list.c', 'cli/report.c', 'cli/run.c',
  'cli/session_command.c', 'cli/tune.c',
  dependencies: [execute, reports]))
