kernel_sources += files('checks.c', 'cpu.c', 'definition.c', 'plans.c')
shaders = [
  'compute_one_each.comp', 'compute_serial.comp', 'compute_wide.comp', 'gles_one_each.glsl',
  'gles_quads.glsl', 'op.glsl',
]
