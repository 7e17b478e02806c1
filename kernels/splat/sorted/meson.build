shaders = [
  'block_moments.glsl', 'gles_block_moments.glsl', 'gles_join_tiles.glsl',
  'gles_search_moments.glsl', 'gles_sort_keys.glsl', 'gles_tile_keys.glsl', 'gles_weigh_tiles.glsl',
]
