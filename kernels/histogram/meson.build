kernel_sources += files('binning.c', 'checks.c', 'cpu.c', 'definition.c', 'inputs.c', 'plans.c')
shaders = [
  'binning.glsl', 'compute_binning.glsl', 'compute_global_atomics.comp', 'compute_serial.comp',
  'compute_serial_channels.comp', 'compute_wide.comp', 'fragment_feedback_each_bin.glsl',
  'gles_sort_keys.glsl', 'rows.glsl', 'scatter_points.glsl',
]
