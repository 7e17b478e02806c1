kernel_sources += files(
  'condition.c', 'declarations.c', 'definition.c', 'names.c', 'plans.c', 'preprocess.c',
  'reconcile.c', 'source.c', 'stencil.c', 'tokens.c', 'translate.c',
)
shaders = [
  'arrays.glsl', 'check.glsl', 'kernel.glsl', 'stencil.glsl', 'user.glsl',
]
