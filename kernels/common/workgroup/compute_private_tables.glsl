// Each invocation adds its own run of quads into a table of its own, so the loop has no atomics.
// A table of up to LOCAL_CELLS words is a variable, which the invocation adds to the result at its
// end. Larger ones lie side by side in a buffer, and a last pass sums them.
//
// The kernel defines take_quad(), for the quad at element `first`. With `is_partial` it must leave
// out elements from `count` on. What it adds to cell `spare_cell` is dropped. It may also define
// AROUND_STRIDE(work), which encloses up to STRIDE quads, and RESULT_CELL(cell), which says where a
// cell of a local table is added, or is ~0u for nowhere.
// defines:  LOCAL_CELLS VIEWS QUAD_ELEMENTS STRIDE (UNROLL_STRIDE)
// uniforms: spare_cell table_words run count
// bindings: cells tables
#include "common/workgroup/compute_serial.glsl"

#if LOCAL_CELLS
layout(binding = 1) buffer Cells { uint cells[]; };
uint table[LOCAL_CELLS + 1];

uint load_cell(uint cell) { return table[cell]; }
void store_cell(uint cell, uint word) { table[cell] = word; }
#else
uint own_table = 0u;

#if VIEWS
layout(binding = IMAGE_1, r32ui) uniform uimageBuffer tables;

uint load_cell(uint cell) { return imageLoad(tables, int(own_table + cell)).x; }
void store_cell(uint cell, uint word) { imageStore(tables, int(own_table + cell), uvec4(word)); }
#else
layout(binding = 1) buffer Tables { uint tables[]; };

uint load_cell(uint cell) { return tables[own_table + cell]; }
void store_cell(uint cell, uint word) { tables[own_table + cell] = word; }
#endif
#endif

void count_in(uint cell) { store_cell(cell, load_cell(cell) + 1u); }

void take_quad(uvec4 quad, uint first, bool is_partial);

#ifndef AROUND_STRIDE
#define AROUND_STRIDE(work) work
#endif
#ifndef RESULT_CELL
#define RESULT_CELL(cell) cell
#endif

uint q = 0u;

void take_whole(uint k) { take_quad(load_quad(q + k), 0u, false); }

void main()
{
#if LOCAL_CELLS
    for (uint cell = 0u; cell < spare_cell; cell++)
        table[cell] = 0u;
#else
    own_table = gl_GlobalInvocationID.x * table_words;
#endif
    const uint ELEMENTS = uint(QUAD_ELEMENTS);
    uint first = gl_GlobalInvocationID.x * run, end = min(first + run, count);
    for (q = first / ELEMENTS; (q + uint(STRIDE)) * ELEMENTS <= end; q += uint(STRIDE)) {
        AROUND_STRIDE(UNROLL_STRIDE(take_whole))
    }
    for (; q * ELEMENTS < end; q++) {
        AROUND_STRIDE(take_quad(load_quad(q), q * ELEMENTS, true);)
    }
#if LOCAL_CELLS
    for (uint cell = 0u; cell < spare_cell; cell++) {
        uint into = RESULT_CELL(cell);
        if (table[cell] != 0u && into != ~0u)
            atomicAdd(cells[into], table[cell]);
    }
#endif
}
