kernel_sources += files('declarations.c', 'names.c', 'reconcile.c')
shaders = []
