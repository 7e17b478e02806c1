kernel_sources += files(
  'definition.c', 'plans.c', 'source.c', 'stencil.c',
)
shaders = [
  'kernel.glsl', 'stencil.glsl', 'user.glsl',
]
