// The way down of a reduce-then-scan, for fragments, transform feedback and points alike. An
// invocation starts from the sum of all earlier blocks, scans its own 4 * QUADS elements in
// registers, and writes them all: to several render targets, or as one interleaved vertex.
// With the way up (common/fold/gles_fold_blocks.glsl) the input is read twice and written once.
// Without OFFSETS there is only one block.
// defines:  OFFSETS QUADS (UNROLL_QUADS)
// bindings: values (values_quad) offsets (offsets_word)
#include "scan/prefixes.glsl"

uint running = 0u;

void scan_next(uint k) { store_quad(k, scan_quad(values_quad(k), running)); }

void gather(uint i)
{
#if OFFSETS
    running = offsets_word();
#else
    running = 0u;
#endif
    UNROLL_QUADS(scan_next)
}
