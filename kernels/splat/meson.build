kernel_sources += files('checks.c', 'cpu.c', 'definition.c', 'inputs.c', 'plans.c')
shaders = [
  'block_moments.glsl', 'compute_global_atomics.comp', 'compute_serial.comp',
  'compute_spread_moments.comp', 'compute_wide.comp', 'fragment_feedback_block_moments.glsl',
  'fragment_feedback_each_cell.glsl', 'fragment_feedback_search_moments.glsl',
  'fragment_feedback_sort_keys.glsl', 'gles_particle.glsl', 'gles_spread_moments.glsl',
  'moments.glsl', 'particle.glsl', 'scatter_moments.glsl', 'scatter_points.glsl',
]
