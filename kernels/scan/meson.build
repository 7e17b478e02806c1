kernel_sources += files(
  'checks.c', 'cpu.c', 'definition.c', 'plans.c',
)
shaders = [
  'fragment_feedback_hillis_steele.glsl', 'gles_scan_blocks.glsl', 'prefixes.glsl',
  'scatter_hillis_steele.glsl', 'scatter_join_limbs.glsl', 'vulkan_add_offsets.comp',
  'vulkan_look_back.comp', 'vulkan_scan_serial.comp', 'vulkan_scan_wide.comp',
  'vulkan_shared_scan.comp', 'vulkan_tile.glsl',
]
