kernel_sources += files('checks.c', 'cpu.c', 'definition.c', 'plans.c')
shaders = [
  'blur.glsl', 'cell_order.glsl', 'compute_add.comp', 'compute_greatest.comp',
  'compute_to_floats.glsl', 'fixed_point.glsl', 'fragment_feedback_each_cell.glsl',
  'gles_points.glsl', 'gles_split_points.glsl', 'gles_sum_ranges.glsl', 'point.glsl',
  'scatter_add.glsl', 'scatter_greatest.glsl', 'scatter_to_floats.glsl', 'to_rows.glsl',
]
