# The types of a record, which need no JSON.
model = declare_dependency(
  link_with: static_library('model',
    'model/arena.c', 'model/outcome.c', 'model/properties.c', 'model/record.c', 'model/results.c',
    'model/schema.c', 'model/text.c',
    'stats/change.c', 'stats/median.c', 'stats/pairs.c', 'stats/student.c',
    dependencies: backend_table),
  dependencies: backend_table)

report_sources = files(
  'report.c',
  'json/decode.c', 'json/encode.c',
  'load/derive.c', 'load/merge.c', 'load/migrate.c', 'load/record_file.c', 'load/results_reader.c',
  'load/testbed.c',
  'analysis/break_even.c', 'analysis/costs.c', 'analysis/gate.c', 'analysis/open_cases.c',
  'analysis/ranking.c', 'analysis/shards.c',
  'sections/answer.c', 'sections/break_even.c', 'sections/conformance.c', 'sections/document.c', 'sections/frames.c',
  'sections/overview.c', 'sections/side_by_side.c', 'sections/submission.c', 'sections/summary.c',
  'sections/transfers.c', 'sections/verdicts.c',
  'formats/baseline.c', 'formats/csv.c', 'formats/export.c', 'formats/file.c', 'formats/junit.c',
  'formats/markdown.c', 'formats/markup.c', 'formats/terminal.c', 'formats/verdicts_csv.c',
  'formats/html/answer.c', 'formats/html/blocks.c', 'formats/html/cases.c', 'formats/html/grid.c',
  'formats/html/methods.c', 'formats/html/outputs.c', 'formats/html/page.c',
  'formats/html/phases.c', 'formats/html/plot.c', 'formats/html/previews.c',
  'formats/html/shaders.c', 'formats/html/throughput.c', 'formats/html/tuning.c',
  'formats/html/winners.c',
  'regression/device_identity.c', 'regression/gate_rules.c', 'regression/output.c',
  'regression/phases.c',
  'regression/compare/diff.c', 'regression/compare/judgement.c',
  'regression/compare/times.c',
  'regression/compare/output.c', 'regression/compare/differences.c',
  'regression/history/chart.c', 'regression/history/events.c', 'regression/history/files.c',
  'regression/history/history.c', 'regression/history/judgement.c', 'regression/history/model.c',
  'regression/history/output.c', 'regression/history/steps.c', 'regression/history/trends.c',
  'regression/history/upgrades.c',
)

page_files = files(
  'formats/html/answer.css', 'formats/html/style/cases.css', 'formats/html/style/charts.css',
  'formats/html/style/frame.css', 'formats/html/style/methods.css', 'formats/html/style/tables.css',
  'formats/html/script/cases.js', 'formats/html/script/charts.js', 'formats/html/script/copy.js',
  'formats/html/script/dom.js', 'formats/html/script/shaders.js', 'formats/html/script/start.js',
  'formats/html/script/theme.js', 'formats/html/script/view.js',
)

# Linked whole, since nothing refers to the constructor that registers the files.
report_page = static_library('report_page',
  custom_target(input: page_files, output: 'report_page.c',
                command: [embed, 'reports', '@CURRENT_SOURCE_DIR@/formats/html', '@INPUT@']),
  c_args: embedding_flags, dependencies: base)

reports = declare_dependency(
  link_with: static_library('reports', report_sources, dependencies: [model, jansson, libpng, zlib]),
  link_whole: report_page,
  dependencies: model)
