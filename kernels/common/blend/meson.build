kernel_sources += files('blending.c')
shaders = [
  'limbs.glsl', 'limbs_load.glsl', 'scatter_add.glsl', 'scatter_blend_rows.glsl',
  'scatter_fold_replicas.glsl',
]
