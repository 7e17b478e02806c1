// A histogram for drivers that run on a CPU: a private table for each invocation. It makes n plain
// increments, and then adds up one table for each invocation.
// defines:  BINNING STRIDE (UNROLL_STRIDE) HISTOGRAMS (UNROLL_HISTOGRAMS)
// uniforms: count spare_cell
#include "histogram/compute_binning.glsl"

// Unrolled, a loop that looks up edges takes SwiftShader minutes to compile.
#if BINNING >= BINNING_GUESS
#undef UNROLL_STRIDE
#define UNROLL_STRIDE(f) for (uint k = 0u; k < uint(STRIDE); k++) f(k);
#endif
#include "common/workgroup/compute_private_tables.glsl"

void take_row(uvec4 quad, uint row, uint first, bool is_partial)
{
    uvec4 found = is_partial ? cells_until(quad, row, first, count) : cells_of(quad, row);
    found = min(found, spare_cell);
    add(found.x, 1u);
    add(found.y, 1u);
    add(found.z, 1u);
    add(found.w, 1u);
}

void take_quad(uvec4 quad, uint first, bool is_partial)
{
#define TAKE_ROW(row) take_row(quad, row, first, is_partial)
    UNROLL_HISTOGRAMS(TAKE_ROW)
}
