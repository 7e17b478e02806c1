kernel_sources += files('gather.c')
shaders = ['gather.glsl']
