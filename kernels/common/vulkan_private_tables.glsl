// Each invocation adds its own run of quads into a table of its own, so the loop has no atomics.
// A table of up to LOCAL_CELLS words is a variable, which the invocation adds to the result at its
// end. Larger ones lie side by side in a texel buffer, and a last pass sums them.
//
// The kernel defines take_quad(), for the quad at element `first`. With `ragged` it must leave out
// elements from `count` on. What it adds to cell `spare_cell` is dropped.
#include "common/vulkan_serial.glsl"

#if LOCAL_CELLS
layout(binding = 1) buffer Cells { uint cells[]; };
uint table[LOCAL_CELLS + 1];

void add(uint cell, uint weight) { table[cell] += weight; }
#else
#if CELL_WORDS == 4
layout(binding = 9, rgba32ui) uniform uimageBuffer tables;
#else
layout(binding = 9, r32ui) uniform uimageBuffer tables;
#endif

void add(uint cell, uvec4 weights)
{
    int at = int(gl_GlobalInvocationID.x * (table_words / CELL_WORDS) + cell);
    imageStore(tables, at, imageLoad(tables, at) + weights);
}

void add(uint cell, uint weight) { add(cell, uvec4(weight)); }
#endif

void take_quad(uvec4 quad, uint first, bool ragged);

uint q;

void take_whole(uint k) { take_quad(load_quad(q + k), 0, false); }

void main()
{
#if LOCAL_CELLS
    for (uint cell = 0; cell < spare_cell; cell++)
        table[cell] = 0;
#endif
    uint first = gl_GlobalInvocationID.x * run, end = min(first + run, count);
    for (q = first / QUAD_ELEMENTS; (q + STRIDE) * QUAD_ELEMENTS <= end; q += STRIDE) {
        UNROLL_STRIDE(take_whole)
    }
    for (; q * QUAD_ELEMENTS < end; q++)
        take_quad(load_quad(q), q * QUAD_ELEMENTS, true);
#if LOCAL_CELLS
    for (uint cell = 0; cell < spare_cell; cell++)
        if (table[cell] != 0)
            atomicAdd(cells[cell], table[cell]);
#endif
}
