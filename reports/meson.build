report_sources = files(
  'baseline.c', 'gate.c', 'merge.c', 'migrate.c', 'shards.c',
  'break_even.c', 'conformance.c', 'csv.c', 'derive.c', 'document.c', 'fields.c', 'frames.c',
  'junit.c', 'load.c', 'markdown.c', 'markup.c', 'model.c', 'outline.c', 'overview.c', 'ranking.c',
  'record.c', 'report.c', 'samples.c', 'side_by_side.c', 'stats.c', 'store.c', 'submission.c',
  'terminal.c', 'testbed.c', 'text.c', 'transfers.c', 'verdicts.c',
  'html/answer.c', 'html/blocks.c', 'html/cases.c', 'html/grid.c', 'html/methods.c', 'html/page.c',
  'html/phases.c', 'html/plot.c', 'html/previews.c', 'html/throughput.c', 'html/tuning.c')

# A library of its own, since the generated C holds a string longer than -Wpedantic allows.
report_page = static_library('report_page',
  gnome.compile_resources('report_page', 'html/page.gresource.xml', source_dir: 'html',
                          c_name: 'report_page'),
  c_args: '-Wno-overlength-strings', dependencies: base)

reports = declare_dependency(
  link_with: static_library('reports', report_sources, link_with: report_page,
                            dependencies: [base, jansson,
                                           dependency('libpng', include_type: 'system')]),
  dependencies: [backend_table, jansson])

subdir('regression')
