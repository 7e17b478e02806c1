kernel_sources += files('compact.c', 'cpu.c')
shaders = [
  'compute_follow.comp', 'compute_place.comp', 'flags.glsl', 'fragment_feedback_search.glsl',
  'keeps.glsl', 'scatter_place.glsl',
]
