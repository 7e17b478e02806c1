// For drivers that run on a CPU. A workgroup is one vector of LANES lanes with no barriers, and
// the input comes as texels: lavapipe loads those 128 bits at a time, but a storage buffer one
// word of one lane at a time, which is twenty times slower.
// defines:  LANES
// bindings: values

layout(local_size_x = LANES) in;
layout(binding = 4) uniform usamplerBuffer values;

uvec4 load_quad(uint q) { return texelFetch(values, int(q)); }
