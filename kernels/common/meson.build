kernel_sources += files(
  'blending.c', 'counting.c', 'cpu.c', 'fold.c', 'gather.c', 'sorting.c', 'tiles.c', 'values.c',
)
shaders = [
  'element.glsl', 'fold.glsl', 'fragment_feedback_each_cell.glsl', 'gather.glsl',
  'gles_count_sorted.glsl', 'gles_fold_blocks.glsl', 'gles_search.glsl', 'gles_sort_first.glsl',
  'gles_sort_merge.glsl', 'gles_sort_network.glsl', 'gles_sum_columns.glsl', 'hash.glsl',
  'limbs.glsl', 'limbs_load.glsl', 'scatter_add.glsl', 'scatter_fold_replicas.glsl', 'tail.glsl',
  'vulkan_cached_cells.glsl', 'vulkan_fold_serial.comp', 'vulkan_fold_wide.comp',
  'vulkan_private_tables.glsl', 'vulkan_serial.glsl', 'vulkan_sum_tables.comp',
  'vulkan_workgroup.glsl',
]
