reports_library = static_library('reports',
  'csv.c', 'derive.c', 'fields.c', 'load.c', 'model.c', 'outline.c', 'record.c', 'report.c',
  'stats.c', 'store.c', 'testbed.c', 'text.c',
  dependencies: [base, jansson])

reports = declare_dependency(link_with: reports_library, dependencies: [base, jansson])
