// Turns the moments of the padded grid into the weights of the real one, CELLS to an invocation. A
// cell takes four loads, or eight if the moments are CUMULATIVE sums. BLENDED ones are still limbs.
// defines:  BLENDED CUMULATIVE CELLS (UNROLL_CELLS)
// uniforms: grid_width
// bindings: values (values_at4)
#include "splat/moments.glsl"
#if BLENDED
#include "common/blend/limbs_load.glsl"
#endif

uvec4 moments_in(uint cell)
{
#if CUMULATIVE
    return values_at4(cell + 1u) - values_at4(cell);
#elif BLENDED
    return joined_quad(cell);
#else
    return values_at4(cell);
#endif
}

uint column = 0u, above_left = 0u;

void spread(uint k)
{
    uint left = above_left + grid_width + 1u;
    store_word(k, weight_from(moments_in(left + 1u), moments_in(left), moments_in(above_left + 1u),
                              moments_in(above_left)));

    bool wraps = ++column == grid_width;
    above_left += wraps ? 2u : 1u;
    column = wraps ? 0u : column;
}

void gather(uint i)
{
    uint first = i * uint(CELLS), row = first / grid_width;
    column = first - row * grid_width;
    above_left = first + row;
    UNROLL_CELLS(spread)
}
