kernel_sources += files('values.c')
shaders = ['element.glsl', 'fragment_feedback_each_cell.glsl', 'hash.glsl', 'tail.glsl']
