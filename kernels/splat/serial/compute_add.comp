// A splat for drivers that run on a CPU: a private table for each invocation. A bilinear particle
// adds its moments to one word. A word that fills is spread onto the workgroup's own grid, which
// takes four atomics for fifteen particles, and compute_spread_moments.comp spreads the rest.
// defines:  BILINEAR
// uniforms: grid_words spare_cell count
// bindings: grids
#if BILINEAR
void begin_stride();
void end_stride();
#define AROUND_STRIDE(work) begin_stride(); work end_stride();
#endif
#include "common/workgroup/compute_private_tables.glsl"
#include "splat/particle.glsl"

#if BILINEAR
layout(binding = 2) buffer Grids { uint grids[]; };
#define own_grid (gl_WorkGroupID.x * grid_words)
#include "splat/serial/compute_packed_moments.glsl"

// A stack of the cells and words that have filled, which ends at a word of 0. lavapipe steps
// through a branch even if no lane takes it, so they wait here for the end of the stride. It has
// room for all eight particles.
uvec4 near_cells = uvec4(0u), near_words = uvec4(0u), far_cells = uvec4(0u), far_words = uvec4(0u);

void push_if(bool wanted, uint item, inout uvec4 near, inout uvec4 far)
{
    far = mix(far, uvec4(near.w, far.xyz), bvec4(wanted));
    near = mix(near, uvec4(item, near.xyz), bvec4(wanted));
}

uint pop(inout uvec4 near, inout uvec4 far)
{
    uint item = near.x;
    near = uvec4(near.yzw, far.x);
    far = uvec4(far.yzw, 0u);
    return item;
}

void begin_stride() { near_cells = near_words = far_cells = far_words = uvec4(0u); }

void splat(ivec2 particle)
{
    uint cell = min(padded_cell(particle), spare_cell);
    uint word = load_cell(cell) + pack_moments(moments_of(fraction_bits(particle)));
    bool is_full = unpack_moments(word).x == FULL;
    store_cell(cell, is_full ? 0u : word);
    push_if(is_full, cell, near_cells, far_cells);
    push_if(is_full, word, near_words, far_words);
}

void end_stride()
{
    do
        spread(pop(near_cells, far_cells), unpack_moments(pop(near_words, far_words)));
    while (near_words.x != 0u);
}
#else
void splat(ivec2 particle) { count_in(min(corner_cell(particle, ivec2(0)), spare_cell)); }
#endif

void take_quad(uvec4 pair, uint first, bool is_partial)
{
    splat(particle_at(pair.xy));
    if (!is_partial || first + 1u < count)
        splat(particle_at(pair.zw));
}
