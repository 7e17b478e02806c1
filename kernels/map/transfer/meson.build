kernel_sources += files('transfer.c')
shaders = []
