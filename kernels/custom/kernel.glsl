// Runs a user's thread() for ELEMENTS elements an invocation, in one pass. All the inputs lie end
// to end in one array, and each of the FIELDS outputs is a render target, a captured varying or a
// stretch of a buffer.
#include "common/gather.glsl"

vec4 kernel_unpack(uint word)
{
    return vec4(uvec4(word) >> uvec4(0u, 8u, 16u, 24u) & 255u) / 255.0;
}

uint kernel_pack(vec4 colour)
{
    uvec4 bytes = uvec4(clamp(colour, 0.0, 1.0) * 255.0 + 0.5) << uvec4(0u, 8u, 16u, 24u);
    return bytes.r | bytes.g | bytes.b | bytes.a;
}

uint kernel_load(uint offset, ivec3 size, ivec3 p)
{
    p = clamp(p, ivec3(0), size - 1);
    return values_at(offset + uint((p.z * size.y + p.y) * size.x + p.x));
}

#define KERNEL_INPUT(type, name, convert, offset, size) \
    type name(ivec3 at_) { return convert(kernel_load(offset, size, at_)); } \
    type name(ivec2 at_) { return name(ivec3(at_, 0)); } \
    type name(int x_) { return name(ivec3(x_, 0, 0)); } \
    type name(int x_, int y_) { return name(ivec3(x_, y_, 0)); } \
    type name(int x_, int y_, int z_) { return name(ivec3(x_, y_, z_)); }

#include "custom/user.glsl"

uvec4 kernel_outputs[ELEMENTS];

void kernel_run(uint kernel_k)
{
    // A lane past the end repeats the last element, so the kernel never sees a bad index.
    int kernel_i = int(min(invocation * uint(ELEMENTS) + kernel_k, kernel_elements - 1u));
    int kernel_row = kernel_i / output_size.x;
    kernel_reset();
    thread(ivec3(kernel_i % output_size.x, kernel_row % output_size.y, kernel_row / output_size.y));
    kernel_outputs[kernel_k] = kernel_words();
}

void kernel_store(uint field)
{
    uvec4 words = uvec4(0u);
    for (int k = 0; k < ELEMENTS; k++)
        words[k] = kernel_outputs[k][field];
#if COMPUTE
    uint first = invocation * uint(ELEMENTS);
    for (uint k = 0u; k < uint(ELEMENTS); k++)
        if (first + k < kernel_elements)
            result[field * kernel_elements + first + k] = words[k];
#else
    store_quad(field, words);
#endif
}

void gather(uint kernel_i)
{
    UNROLL_ELEMENTS(kernel_run)
    UNROLL_FIELDS(kernel_store)
}
