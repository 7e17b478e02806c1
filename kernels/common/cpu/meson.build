kernel_sources += files('cpu.c')
shaders = []
