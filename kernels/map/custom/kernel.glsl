// Runs a user's thread() for ELEMENTS elements an invocation, in one pass. All the inputs lie end
// to end in one array, and each of the FIELDS outputs is a render target, a captured varying or a
// stretch of a buffer. The user's names have the prefix u_, unless they could be swizzles.
// source.c writes kernel_elements, kernel_reset() and kernel_words().
// defines:  ELEMENTS (UNROLL_ELEMENTS) LOOPS CAPPED COMPUTE FIELDS (UNROLL_FIELDS)
// uniforms: inputs_ready probe_rounds
// bindings: result
#include "common/gather/gather.glsl"
#include "map/custom/arrays.glsl"
#include "map/custom/user.glsl"

uvec4 kernel_outputs[ELEMENTS];

void kernel_run(uint kernel_k)
{
    // A lane past the end repeats the last element, so the kernel never sees a bad index.
    int kernel_i = int(min(invocation * uint(ELEMENTS) + kernel_k, kernel_elements - 1u));
    int kernel_row = kernel_i / u_output_size.x;
    kernel_reset();
    kernel_reset_globals();
#if LOOPS
    if (inputs_ready != 0u) // on garbage, a loop may never end
#endif
        u_thread(ivec3(kernel_i % u_output_size.x, kernel_row % u_output_size.y,
                       kernel_row / u_output_size.y));
    kernel_outputs[kernel_k] = kernel_words();
#ifdef CAPPED
    // Once a driver's cap on an invocation's iterations is spent, every loop ends after one. The
    // first output then becomes CAPPED. Otherwise it stays, or the kernel would be optimised away.
    uint rounds = 0u;
    while (rounds < probe_rounds)
        rounds++;
    uint word = kernel_outputs[kernel_k].x;
    kernel_outputs[kernel_k].x = rounds != probe_rounds ? uint(CAPPED)
                                                        : word == uint(CAPPED) ? 0u : word;
#endif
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
