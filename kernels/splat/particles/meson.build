kernel_sources += files('cpu.c', 'particles.c')
shaders = ['fade_and_add.glsl', 'move.glsl']
