// A histogram for real GPUs, in one dispatch. A workgroup counts a long tile in shared memory and
// adds its table to the result once. Neighbouring invocations use different copies of the table,
// in different banks, so equal values seldom queue. Bins that do not fit go through a cache.
// defines:  TABLE_WORDS LANES HISTOGRAMS
// uniforms: last_cell copies count
// bindings: cells
#include "histogram/compute_binning.glsl"

#if TABLE_WORDS
layout(local_size_x = LANES) in;
layout(binding = 1) buffer Cells { uint cells[]; };

shared uint table[TABLE_WORDS];

void open_cache()
{
    for (uint word = gl_LocalInvocationIndex; word < (last_cell + 1u) * copies; word += uint(LANES))
        table[word] = 0u;
    barrier();
}

void add(uint bin, uint weight)
{
    atomicAdd(table[bin * copies + (gl_LocalInvocationIndex & (copies - 1u))], weight);
}

void flush_cache()
{
    barrier();
    for (uint bin = gl_LocalInvocationIndex; bin <= last_cell; bin += uint(LANES)) {
        uint total = 0u;
        for (uint copy = 0u; copy < copies; copy++)
            total += table[bin * copies + ((copy + bin) & (copies - 1u))];
        if (total != 0u)
            atomicAdd(cells[bin], total);
    }
}
#else
#include "common/workgroup/compute_cached_cells.glsl"
#endif

#include "common/workgroup/compute_counting.glsl"

void take_quad(uvec4 quad, uint q)
{
    for (uint row = 0u; row < uint(HISTOGRAMS); row++) {
        uvec4 found = cells_until(quad, row, 4u * q, count);
        for (uint j = 0u; j < 4u; j++)
            if (found[j] <= last_cell)
                add(found[j], 1u);
    }
}
