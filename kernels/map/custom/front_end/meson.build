kernel_sources += files(
  'condition.c', 'declarations.c', 'names.c', 'preprocess.c', 'reconcile.c', 'tokens.c',
)
shaders = []
