kernel_sources += files('checks.c', 'cpu.c', 'definition.c', 'plans.c')
shaders = [
  'compute_tree.comp', 'fragment_feedback_fold_interleaved.glsl', 'fragment_feedback_pyramid.glsl',
  'scatter_blend_extreme.glsl', 'scatter_blend_floats.glsl', 'scatter_blend_limbs.glsl',
  'scatter_keep_limb.glsl',
]
