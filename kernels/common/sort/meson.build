kernel_sources += files('sorting.c')
shaders = [
  'gles_count_sorted.glsl', 'gles_count_tiles.glsl', 'gles_digit_keys.glsl', 'gles_key_texels.glsl',
  'gles_permute.glsl', 'gles_search.glsl', 'gles_sort_first.glsl', 'gles_sort_merge.glsl',
  'gles_sort_network.glsl', 'gles_sum_columns.glsl', 'gles_sum_tiles.glsl',
]
