// A histogram for drivers that run on a CPU: a private table for each invocation. It makes n plain
// increments, and then adds up one table for each invocation.
// defines:  BINNING STRIDE (UNROLL_STRIDE) HISTOGRAMS
// uniforms: count spare_cell
#include "histogram/compute_binning.glsl"

// Unrolled, a loop over rows, or one that looks up edges, takes SwiftShader minutes to compile.
#if BINNING >= BINNING_GUESS
#undef UNROLL_STRIDE
#define UNROLL_STRIDE(f) for (uint k = 0u; k < uint(STRIDE); k++) f(k);
#endif
#include "common/workgroup/compute_private_tables.glsl"

void take_quad(uvec4 quad, uint first, bool is_partial)
{
    for (uint row = 0u; row < uint(HISTOGRAMS); row++) {
        uvec4 found = is_partial ? cells_until(quad, row, first, count) : cells_of(quad, row);
        found = min(found, spare_cell);
        add(found.x, 1u);
        add(found.y, 1u);
        add(found.z, 1u);
        add(found.w, 1u);
    }
}
