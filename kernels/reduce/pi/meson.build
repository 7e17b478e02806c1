kernel_sources += files('cpu.c', 'pi.c')
shaders = ['darts.glsl']
