kernel_sources += files('checks.c', 'cpu.c', 'definition.c', 'inputs.c', 'plans.c')
shaders = [
  'compute_global_atomics.comp', 'compute_wide.comp', 'fragment_feedback_each_cell.glsl',
  'gles_particle.glsl', 'gles_spread_moments.glsl', 'moments.glsl', 'particle.glsl',
  'scatter_moments.glsl', 'scatter_points.glsl',
]
