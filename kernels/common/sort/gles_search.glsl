// Bisection in sorted runs, in log2(run_quads) loads. Invocation i answers query i % queries.
// uniforms: queries run_quads quads
// bindings: sorted (sorted_at4)
#include "common/sort/gles_key_texels.glsl"

uint query() { return invocation % queries; }

uvec4 sorted_keys(uint quad) { return unpack_keys(sorted_at4(texel_of(quad)), quad); }

// The first quad from `quad` to `end` with a key that is not below `key`; failing that, the last.
uint quad_reaching(uint key, uint quad, uint end)
{
    uint span = run_quads;
    do {
        span >>= 1;
        if (quad + span < end && sorted_keys(quad + span - 1u).w < key)
            quad += span;
    } while (span > 1u);
    return quad;
}

// The position of the first key that is not below `key`, in run invocation / queries.
uint lower_bound(uint key)
{
    uint start = invocation / queries * run_quads;
    uint quad = quad_reaching(key, start, min(start + run_quads, quads));
    uvec4 below = uvec4(lessThan(sorted_keys(quad), uvec4(key)));
    return 4u * quad + below.x + below.y + below.z + below.w;
}
