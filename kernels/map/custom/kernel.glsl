// One pass of a user's kernel: runs thread() for ELEMENTS elements an invocation, and stores their
// outputs as one group. With FIELDS each output is a render target, a captured varying or a stretch
// of a buffer. The user's names have the prefix u_, unless they could be swizzles.
// defines:  IN_ONE_ROW ELEMENTS (UNROLL_ELEMENTS) NEEDS_INPUTS CAPPED KERNEL_WORDS (UNROLL_KERNEL_WORDS) TEXELS (UNROLL_TEXELS) COMPUTE FIELDS
// uniforms: inputs_ready probe_rounds
// bindings: result
#include "common/gather/gather.glsl"
#include "map/custom/arrays.glsl"
#include "map/custom/user.glsl"

void kernel_run(uint kernel_k)
{
    // A lane past the end repeats the last elements, so the kernel never sees a bad index.
#if IN_ONE_ROW
    int kernel_i = int(min(invocation * uint(ELEMENTS), kernel_elements - uint(ELEMENTS)));
    kernel_first_x = kernel_i % u_output_size.x;
    int kernel_x = kernel_first_x + int(kernel_k);
#else
    int kernel_i = int(min(invocation * uint(ELEMENTS) + kernel_k, kernel_elements - 1u));
    int kernel_x = kernel_i % u_output_size.x;
#endif
    int kernel_row = kernel_i / u_output_size.x;
    kernel_reset();
    kernel_reset_globals();
#if NEEDS_INPUTS
    if (inputs_ready != 0u) // not in the run that finishes compiling
#endif
        u_thread(ivec3(kernel_x, kernel_row % u_output_size.y, kernel_row / u_output_size.y));
    kernel_keep(kernel_k);
}

#ifdef CAPPED
uint kernel_digest = 0u;

void kernel_add_to_digest(uint k) { kernel_digest = kernel_digest * 31u + kernel_group[k]; }

// Once a driver's cap on an invocation's iterations is spent, every loop ends after one. This then
// stores all ones. Otherwise it stores a digest, or the kernel would be optimised away.
void kernel_store_all()
{
    uint rounds = 0u;
    while (rounds < probe_rounds)
        rounds++;
    UNROLL_KERNEL_WORDS(kernel_add_to_digest)
    store_word(0u, rounds != probe_rounds ? ~0u : min(kernel_digest, ~1u));
}
#else
void kernel_store(uint texel)
{
    const uint channels = uint(KERNEL_WORDS / TEXELS);
    uvec4 words = uvec4(0u);
    for (uint k = 0u; k < channels; k++)
        words[k] = kernel_group[texel * channels + k];
#if COMPUTE && FIELDS
    uint first = invocation * channels;
    for (uint k = 0u; k < channels; k++)
        if (first + k < kernel_elements)
            result[texel * kernel_elements + first + k] = words[k];
#elif COMPUTE && KERNEL_WORDS == 1
    store_word(0u, words.x);
#else
    store_quad(texel, words);
#endif
}

void kernel_store_all() { UNROLL_TEXELS(kernel_store) }
#endif

void gather(uint kernel_i)
{
    kernel_clear_group();
    UNROLL_ELEMENTS(kernel_run)
    kernel_store_all();
}
