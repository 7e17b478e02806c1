kernel_sources += files('fold.c')
shaders = [
  'compute_fold_serial.comp', 'compute_fold_wide.comp', 'compute_workgroup.glsl', 'fold.glsl',
  'gles_fold_blocks.glsl',
]
