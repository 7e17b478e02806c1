// Sums what sorted keys add to a tile of 4 * QUADS cells, in registers. Invocation i takes tile
// i % queries in one band of runs. In each run a bisection finds the tile's first key, and it reads
// on until they end. So a run need hold only a few keys for each tile, and not for each cell. But
// one invocation reads all that a crowded tile has in the band.
// A key is a tile's number above PLACE_BITS bits, which say where in the tile it falls.
// defines:  QUADS (UNROLL_QUADS) ADDS_EARLIER PLACE_BITS
// uniforms: queries band_quads quads run_quads
// bindings: earlier (earlier_quad)
#include "common/sort/gles_search.glsl"

// What a key at `place` adds to quad q of the tile: nothing, if that is past PLACE_BITS bits.
uvec4 shares(uint place, uint q);

uvec4 sums[QUADS];
uvec4 places = uvec4(0u);

#if ADDS_EARLIER
void start_sums(uint q) { sums[q] = earlier_quad(q); }
#else
void start_sums(uint q) { sums[q] = uvec4(0u); }
#endif
void add_shares(uint q)
{
    sums[q] += shares(places.x, q) + shares(places.y, q) + shares(places.z, q) +
               shares(places.w, q);
}
void store_sums(uint q) { store_quad(q, sums[q]); }

void gather(uint i)
{
    uint lowest = query() << PLACE_BITS;
    uint start = i / queries * band_quads, band_end = min(start + band_quads, quads);
    UNROLL_QUADS(start_sums)
    do {
        uint end = min(start + run_quads, quads), quad = quad_reaching(lowest, start, end);
        do {
            places = sorted_keys(quad) - lowest;
            UNROLL_QUADS(add_shares)
        } while (++quad < end && places.w < 1u << PLACE_BITS);
        start = end;
    } while (start < band_end);
    UNROLL_QUADS(store_sums)
}
