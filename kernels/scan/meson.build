kernel_sources += files('checks.c', 'cpu.c', 'definition.c', 'plans.c')
shaders = [
  'compute_add_offsets.comp', 'compute_look_back.comp', 'compute_scan_serial.comp',
  'compute_scan_wide.comp', 'compute_shared_scan.comp', 'compute_tile.glsl',
  'fragment_feedback_hillis_steele.glsl', 'gles_scan_blocks.glsl', 'prefixes.glsl',
  'scatter_hillis_steele.glsl', 'scatter_join_limbs.glsl',
]
