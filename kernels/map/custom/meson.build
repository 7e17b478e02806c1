kernel_sources += files(
  'arrays.c', 'cpu.c', 'cpu_source.c', 'definition.c', 'identity.c', 'pass.c', 'pipeline.c',
  'plans.c', 'source.c', 'stencil.c', 'translate.c',
)
shaders = [
  'arrays.glsl', 'check.glsl', 'extract.glsl', 'greater.glsl', 'join.glsl', 'kernel.glsl',
  'user.glsl',
  'built_in/pipeline_first.glsl', 'built_in/pipeline_second.glsl', 'built_in/stencil.glsl',
]
