// The way down of a reduce-then-scan, for fragments, transform feedback and points alike. An
// invocation starts from the sum of all earlier blocks, scans its own 4 * QUADS elements in
// registers, and writes them all: to several render targets, or as one interleaved vertex.
// With the way up (common/fold/gles_fold_blocks.glsl) the input is read twice and written once.
// The top level has no OFFSETS. It is so short that each invocation sums the earlier blocks itself,
// which saves the passes of a further level.
// defines:  OFFSETS QUADS (UNROLL_QUADS)
// bindings: values (values_quad values_at4) offsets (offsets_word)
#include "scan/prefixes.glsl"

uint running = 0u;

#if OFFSETS
#define own_quad(k) values_quad(k)
#else
#define own_quad(k) values_at4(invocation * uint(QUADS) + (k))
#endif

void scan_next(uint k) { store_quad(k, scan_quad(own_quad(k), running)); }

void gather(uint i)
{
#if OFFSETS
    running = offsets_word();
#else
    uvec4 earlier = uvec4(0u);
    for (uint quad = 0u; quad < i * uint(QUADS); quad++)
        earlier = combine(earlier, values_at4(quad));
    running = combine_all(earlier);
#endif
    UNROLL_QUADS(scan_next)
}
