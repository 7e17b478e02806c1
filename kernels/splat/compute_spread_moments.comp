// Turns the moments of the padded grid into the weights of the real one, sixteen to an invocation.
// A cell takes four loads.
// defines:  LANES
// uniforms: count first_tile grid_width
// bindings: grid
#include "common/workgroup/compute_serial.glsl"
#include "splat/moments.glsl"

layout(binding = 1) writeonly buffer Grid { uint grid[]; };

void main()
{
    uint first = 16u * gl_GlobalInvocationID.x;
    for (uint i = first; i < min(first + 16u, count); i++) {
        uint cell = 16u * uint(LANES) * first_tile + i;
        uint above_left = cell + cell / grid_width, left = above_left + grid_width + 1u;
        grid[i] = weight_from(load_quad(left + 1u), load_quad(left), load_quad(above_left + 1u),
                              load_quad(above_left));
    }
}
