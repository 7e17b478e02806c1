shaders = ['compute_add.comp', 'compute_packed_moments.glsl', 'compute_spread_moments.comp']
