// Partial histograms: an invocation counts one chunk of CHUNK values, in SPANS spans of 32 bins. It
// can write no more, so `slices` invocations share each chunk, each with its own slice of one row's
// bins. The work is n * slices, and later passes sum the chunks.
// Those invocations are neighbours and load the same texels in step, so one fetch can serve all.
// defines:  BYTE_PLANES SPANS (UNROLL_SPANS) CHUNK QUADS (UNROLL_QUADS) HISTOGRAMS
// uniforms: stride count slices row_slices
// bindings: values (values_at4)
#include "histogram/binning.glsl"
#if BYTE_PLANES
#include "histogram/packed/byte_planes.glsl"
#endif
#include "histogram/packed/sliced_counters.glsl"

uint row = 0u, first_bin = 0u, texel = 0u;
uvec4 bytes = uvec4(0u);

// Counts quad k of the QUADS that are taken together.
void count_quad(uint k)
{
#if BYTE_PLANES
    uint q = quad_in_block(texel, k);
    uvec4 quad = bytes >> (8u * k) & 255u;
#else
    uint q = texel + k * stride;
    uvec4 quad = values_in(values_at4(q), row);
#endif
    // Bins of other slices, and dropped values, wrap round to beyond this slice.
    count_four((EACH(bin_of, quad) | past_end(4u * q, count)) - first_bin);
}

void gather(uint i)
{
    row = i % slices / row_slices;
    first_bin = i % row_slices * uint(32 * SPANS);
    UNROLL_SPANS(clear_span)

    // `stride` neighbouring chunks take neighbouring texels.
    const uint texels = uint(BYTE_PLANES == 1 ? CHUNK / 16 : CHUNK / 4);
    uint chunk = i / slices, first = chunk / stride * stride * texels + chunk % stride;
    uint advance = BYTE_PLANES == 1 ? stride : uint(QUADS) * stride;
    for (texel = first; texel < first + texels * stride; texel += advance) {
#if BYTE_PLANES
        bytes = values_at4(texel * uint(HISTOGRAMS) + row);
#endif
        UNROLL_QUADS(count_quad)
        UNROLL_SPANS(carry_fours)
    }
    UNROLL_SPANS(store_span)
}
