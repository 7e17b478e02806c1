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
    uvec4 found = is_partial ? cells_until(quad, 0u, first, count) : cells_of(quad, 0u);
    found = min(found, spare_cell);
    count_in(found.x);
    count_in(found.y);
    count_in(found.z);
    count_in(found.w);
}
