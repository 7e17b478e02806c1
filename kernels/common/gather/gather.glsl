// Lets a gather, as the GLES backends run it, be a compute shader too. Loads past the end give the
// last word.
// defines:  COMPUTE LANES READS GROUP
// uniforms: values_last other_last third_last first_tile count
// bindings: values (values_at values_at4) result other (other_at other_at4) third (third_at third_at4)
#if COMPUTE
layout(local_size_x = LANES) in;
layout(std430, binding = 0) readonly buffer Values { uint values[]; };
layout(std430, binding = READS) writeonly buffer Result { uint result[]; };

uint invocation = 0u;

#define LOAD4(load, q) \
    uvec4(load(4u * (q)), load(4u * (q) + 1u), load(4u * (q) + 2u), load(4u * (q) + 3u))

uint values_at(uint i) { return values[min(i, values_last)]; }
uvec4 values_at4(uint q) { return LOAD4(values_at, q); }

#if READS >= 2
layout(std430, binding = 1) readonly buffer Other { uint other[]; };

uint other_at(uint i) { return other[min(i, other_last)]; }
uvec4 other_at4(uint q) { return LOAD4(other_at, q); }
#endif

#if READS == 3
layout(std430, binding = 2) readonly buffer Third { uint third[]; };

uint third_at(uint i) { return third[min(i, third_last)]; }
uvec4 third_at4(uint q) { return LOAD4(third_at, q); }
#endif

void store_word(uint k, uint word) { result[invocation * uint(GROUP) + k] = word; }

void store_quad(uint k, uvec4 words)
{
    for (uint j = 0u; j < 4u; j++)
        store_word(4u * k + j, words[j]);
}

void gather(uint i);

void main()
{
    invocation = first_tile * uint(LANES) + gl_GlobalInvocationID.x;
    if (gl_GlobalInvocationID.x < count)
        gather(invocation);
}
#endif
