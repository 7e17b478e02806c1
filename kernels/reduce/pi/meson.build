kernel_sources += files('pi.c')
shaders = ['darts.glsl']
