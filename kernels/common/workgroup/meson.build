kernel_sources += files('counting.c', 'tiles.c')
shaders = [
  'compute_cached_cells.glsl', 'compute_counting.glsl', 'compute_private_tables.glsl',
  'compute_serial.glsl', 'compute_sum_tables.comp',
]
