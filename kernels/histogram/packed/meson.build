shaders = [
  'byte_planes.glsl', 'gles_count_packed.glsl', 'gles_split_pixels.glsl', 'gles_sum_packed.glsl',
  'sliced_counters.glsl',
]
