// Each invocation adds its own run of quads into a table of its own, so the loop has no atomics.
// A table of up to LOCAL_CELLS cells is a variable, which the invocation adds to the result at its
// end. Larger ones lie side by side in a texel buffer, and a last pass sums them.
// The kernel defines take_quad(), which takes the elements from `first` on, but none from `end`.
#include "common/vulkan_serial.glsl"

#if LOCAL_CELLS
layout(binding = 1) buffer Cells { uint cells[]; };
uint table[LOCAL_CELLS + 1];

// Cell `spare_cell` takes what is dropped.
void add(uint cell, uint weight) { table[cell] += weight; }
#else
layout(binding = 9, r32ui) uniform uimageBuffer tables;

void add(uint cell, uint weight)
{
    int at = int(gl_GlobalInvocationID.x * table_words + cell);
    imageStore(tables, at, imageLoad(tables, at) + weight);
}
#endif

void take_quad(uvec4 quad, uint first, uint end);

void main()
{
#if LOCAL_CELLS
    for (uint cell = 0; cell < spare_cell; cell++)
        table[cell] = 0;
#endif
    uint first = gl_GlobalInvocationID.x * run, end = min(first + run, count);
    for (; first < end; first += QUAD_ELEMENTS)
        take_quad(load_quad(first / QUAD_ELEMENTS), first, end);
#if LOCAL_CELLS
    for (uint cell = 0; cell < spare_cell; cell++)
        if (table[cell] != 0)
            atomicAdd(cells[cell], table[cell]);
#endif
}
