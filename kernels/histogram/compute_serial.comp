// A histogram for drivers that run on a CPU: a private table for each invocation. It makes n plain
// increments, and then adds up one table for each invocation.
// defines:  BINNING STRIDE (UNROLL_STRIDE)
// uniforms: count spare_cell
#include "histogram/compute_binning.glsl"

// Unrolled, a loop that looks up edges takes SwiftShader minutes to compile.
#if BINNING >= BINNING_GUESS
#undef UNROLL_STRIDE
#define UNROLL_STRIDE(f) for (uint k = 0u; k < uint(STRIDE); k++) f(k);
#endif
#include "common/workgroup/compute_private_tables.glsl"

void take_quad(uvec4 quad, uint first, bool is_partial)
{
    uvec4 bins = min(is_partial ? bins_until(quad, first, count) : EACH(bin_of, quad), spare_cell);
    add(bins.x, 1u);
    add(bins.y, 1u);
    add(bins.z, 1u);
    add(bins.w, 1u);
}
