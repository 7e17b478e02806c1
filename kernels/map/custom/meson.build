kernel_sources += files('definition.c', 'plans.c', 'source.c', 'stencil.c', 'translate.c')
shaders = ['arrays.glsl', 'check.glsl', 'kernel.glsl', 'stencil.glsl', 'user.glsl']
