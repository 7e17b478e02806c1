// Sums what sorted keys add to a tile of 4 * QUADS cells, in registers. Invocation i takes tile
// i % queries in one band of runs. In each run a bisection finds the tile's first key, and it reads
// on until they end. So a run need hold only a few keys for each tile, and not for each cell. But
// one invocation reads all that a crowded tile has in the band.
// A key is a tile's number above PLACE_BITS bits, which say where in the tile it falls.
// defines:  PACKED (UNROLL_PACKED) QUADS (UNROLL_QUADS) ADDS_EARLIER PLACE_BITS
// uniforms: queries band_quads quads run_quads
// bindings: earlier (earlier_quad)
#include "common/sort/gles_search.glsl"

// The innermost loop adds to fields of a word, which hold 63 quads of keys. Field f of packed quad
// q is quad f * PACKED + q of the tile.
const uint FIELD_BITS = uint(32 * PACKED / QUADS), MAX_PACKED_QUADS = 63u;

// What a key at `place` adds to packed quad q: nothing, if that is past PLACE_BITS bits.
uvec4 shares(uint place, uint q);

uvec4 sums[QUADS], fields[PACKED];
uvec4 places = uvec4(0u);

#if ADDS_EARLIER
void start_sums(uint q) { sums[q] = earlier_quad(q); }
#else
void start_sums(uint q) { sums[q] = uvec4(0u); }
#endif
void clear_fields(uint q) { fields[q] = uvec4(0u); }
void add_shares(uint q)
{
    fields[q] += shares(places.x, q) + shares(places.y, q) + shares(places.z, q) +
                 shares(places.w, q);
}
void add_fields(uint q)
{
    sums[q] += fields[q % uint(PACKED)] >> q / uint(PACKED) * FIELD_BITS & (1u << FIELD_BITS) - 1u;
}
void store_sums(uint q) { store_quad(q, sums[q]); }

bool tile_goes_on() { return places.w < 1u << PLACE_BITS; }

void add_run(uint lowest, uint start, uint end)
{
    uint quad = quad_reaching(lowest, start, end);
    do {
        uint full = min(quad + MAX_PACKED_QUADS, end);
        UNROLL_PACKED(clear_fields)
        do {
            places = sorted_keys(quad) - lowest;
            UNROLL_PACKED(add_shares)
        } while (++quad < full && tile_goes_on());
        UNROLL_QUADS(add_fields)
    } while (quad < end && tile_goes_on());
}

void gather(uint i)
{
    uint start = i / queries * band_quads, band_end = min(start + band_quads, quads);
    UNROLL_QUADS(start_sums)
    do {
        add_run(query() << PLACE_BITS, start, min(start + run_quads, quads));
        start += run_quads;
    } while (start < band_end);
    UNROLL_QUADS(store_sums)
}
