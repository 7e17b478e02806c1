kernel_sources += files(
  'checks.c', 'cpu.c', 'definition.c', 'plans.c',
)
shaders = [
  'gles_one_each.glsl', 'gles_quads.glsl', 'op.glsl', 'vulkan_one_each.comp',
  'vulkan_serial.comp', 'vulkan_wide.comp',
]
