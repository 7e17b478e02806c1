kernel_sources += files('cpu.c', 'life.c')
shaders = ['bits.glsl', 'each_cell.glsl', 'pack_bits.glsl', 'step_bits.glsl', 'unpack_bits.glsl']
