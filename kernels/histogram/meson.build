kernel_sources += files('binning.c', 'checks.c', 'cpu.c', 'definition.c', 'inputs.c', 'plans.c')
shaders = [
  'binning.glsl', 'byte_planes.glsl', 'compute_binning.glsl', 'compute_global_atomics.comp',
  'compute_serial.comp', 'compute_serial_channels.comp', 'compute_wide.comp',
  'fragment_feedback_each_bin.glsl', 'fragment_feedback_sort_keys.glsl', 'gles_count_packed.glsl',
  'gles_split_pixels.glsl', 'gles_sum_packed.glsl', 'rows.glsl', 'scatter_blend_sums.glsl',
  'scatter_points.glsl', 'sliced_counters.glsl',
]
