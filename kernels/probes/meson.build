kernel_sources += files('raster_probes.c', 'shader_probes.c')
shaders = [
  'arithmetic.glsl', 'blend_ones.glsl', 'busy.glsl', 'clip_point.glsl', 'entry_point.glsl',
  'indexed_writes.glsl', 'pack_rgba8.glsl', 'subgroups.glsl',
]
