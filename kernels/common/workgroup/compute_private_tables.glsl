// Each invocation adds its own run of quads into a table of its own, so the loop has no atomics.
// A table of up to LOCAL_CELLS words is a variable, which the invocation adds to the result at its
// end. Larger ones lie side by side in a texel buffer, and a last pass sums them.
//
// The kernel defines take_quad(), for the quad at element `first`. With `is_partial` it must leave
// out elements from `count` on. What it adds to cell `spare_cell` is dropped.
// defines:  LOCAL_CELLS CELL_WORDS QUAD_ELEMENTS STRIDE (UNROLL_STRIDE)
// uniforms: table_words spare_cell run count
// bindings: cells tables
#include "common/workgroup/compute_serial.glsl"

#if LOCAL_CELLS
layout(binding = 1) buffer Cells { uint cells[]; };
uint table[LOCAL_CELLS + 1];

void add(uint cell, uint weight) { table[cell] += weight; }
#else
#if CELL_WORDS == 1
layout(binding = IMAGE_1, r32ui) uniform uimageBuffer tables;
#define tables_so_far tables
#elif defined(GL_ES)
// ES lets an image of quads be read or written, but not both under one name. Unless both are
// volatile, Mesa takes the one that is only read for constant, and may move its loads.
layout(binding = IMAGE_1, rgba32ui) coherent volatile writeonly uniform uimageBuffer tables;
layout(binding = IMAGE_1, rgba32ui) coherent volatile readonly uniform uimageBuffer tables_so_far;
#else
layout(binding = IMAGE_1, rgba32ui) uniform uimageBuffer tables;
#define tables_so_far tables
#endif

void add(uint cell, uvec4 weights)
{
    int at = int(gl_GlobalInvocationID.x * (table_words / uint(CELL_WORDS)) + cell);
    imageStore(tables, at, imageLoad(tables_so_far, at) + weights);
}

void add(uint cell, uint weight) { add(cell, uvec4(weight)); }
#endif

void take_quad(uvec4 quad, uint first, bool is_partial);

uint q = 0u;

void take_whole(uint k) { take_quad(load_quad(q + k), 0u, false); }

void main()
{
#if LOCAL_CELLS
    for (uint cell = 0u; cell < spare_cell; cell++)
        table[cell] = 0u;
#endif
    const uint ELEMENTS = uint(QUAD_ELEMENTS);
    uint first = gl_GlobalInvocationID.x * run, end = min(first + run, count);
    for (q = first / ELEMENTS; (q + uint(STRIDE)) * ELEMENTS <= end; q += uint(STRIDE)) {
        UNROLL_STRIDE(take_whole)
    }
    for (; q * ELEMENTS < end; q++)
        take_quad(load_quad(q), q * ELEMENTS, true);
#if LOCAL_CELLS
    for (uint cell = 0u; cell < spare_cell; cell++)
        if (table[cell] != 0u)
            atomicAdd(cells[cell], table[cell]);
#endif
}
