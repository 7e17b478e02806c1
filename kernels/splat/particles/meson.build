kernel_sources += files('particles.c')
shaders = ['fade_and_add.glsl', 'move.glsl']
