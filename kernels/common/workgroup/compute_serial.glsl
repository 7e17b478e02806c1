// For drivers that run on a CPU. A workgroup is one vector of LANES lanes with no barriers, and
// the input comes as texels where the device has VIEWS: lavapipe loads those 128 bits at a time,
// but a storage buffer one word of one lane at a time, which is twenty times slower.
// defines:  LANES VIEWS
// bindings: values

layout(local_size_x = LANES) in;

#if VIEWS
layout(binding = 4) uniform usamplerBuffer values;
#define quad_at(array, q) texelFetch(array, int(q))
#else
layout(binding = 0) readonly buffer Values { uvec4 values[]; };
#define quad_at(array, q) array[q]
#endif

uvec4 load_quad(uint q) { return quad_at(values, q); }
