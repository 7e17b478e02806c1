// Partial histograms: an invocation counts one chunk of 4 * CHUNK values into 8-bit counters, four
// to a word. It can write only 16 * QUADS of them, so `slices` invocations share each chunk, each
// with its own slice of the bins. The work is n * slices, and later passes sum the chunks.
// Those invocations are neighbours and load the same texels in step, so one fetch can serve all.
// defines:  INDEXED QUADS (UNROLL_QUADS) INTERLEAVED CHUNK HISTOGRAMS
// uniforms: chunks count slices row_bins
// bindings: values (values_at4)
#include "histogram/binning.glsl"

#if INDEXED
// Quick on a CPU; on a GPU an indexed array leaves the registers.
uint counters[4 * QUADS + 1];

void clear_quad(uint k)
{
    counters[4u * k] = counters[4u * k + 1u] = counters[4u * k + 2u] = counters[4u * k + 3u] = 0u;
}
void count_bin(uint bin) { counters[min(bin >> 2, uint(4 * QUADS))] += 1u << (8u * (bin & 3u)); }
void store_counters(uint k)
{
    store_quad(k, uvec4(counters[4u * k], counters[4u * k + 1u], counters[4u * k + 2u],
                        counters[4u * k + 3u]));
}
#else
uvec4 counters[QUADS];
uvec4 one_hot = uvec4(0);
uint hot_quad = 0u;

void clear_quad(uint k) { counters[k] = uvec4(0u); }
void add_if_hot(uint k) { counters[k] += k == hot_quad ? one_hot : uvec4(0u); }
void count_bin(uint bin)
{
    one_hot = uvec4(equal(uvec4(bin >> 2 & 3u), uvec4(0u, 1u, 2u, 3u))) << (8u * (bin & 3u));
    hot_quad = bin >> 4;
    UNROLL_QUADS(add_if_hot)
}
void store_counters(uint k) { store_quad(k, counters[k]); }
#endif

void count_chunk(uint chunk, uint row, uint first_cell)
{
    // Neighbouring chunks take neighbouring quads: on a CPU only INTERLEAVED of them, since it
    // likes a chunk in one piece, and on a GPU all.
#if INDEXED
    const uint stride = uint(INTERLEAVED);
    uint first = chunk / stride * stride * uint(CHUNK) + chunk % stride;
#else
    uint first = chunk, stride = chunks;
#endif
    for (uint q = first; q < first + uint(CHUNK) * stride; q += stride) {
        // Bins of other slices, and dropped values, wrap round to beyond this slice.
        uvec4 bins = cells_until(values_at4(q), row, 4u * q, count) - first_cell;
        count_bin(bins.x);
        count_bin(bins.y);
        count_bin(bins.z);
        count_bin(bins.w);
    }
}

void gather(uint i)
{
    uint first_cell = i % slices * uint(16 * QUADS);
    UNROLL_QUADS(clear_quad)
#if HISTOGRAMS == 1
    count_chunk(i / slices, 0u, first_cell);
#else
    // Only the rows that this slice has a part of: of 256 bins, just one.
    uint last_row = min((first_cell + uint(16 * QUADS - 1)) / row_bins, uint(HISTOGRAMS - 1));
    for (uint row = first_cell / row_bins; row <= last_row; row++)
        count_chunk(i / slices, row, first_cell);
#endif
    UNROLL_QUADS(store_counters)
}
