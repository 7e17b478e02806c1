// A splat without scatter, the plain way: each cell looks at every particle. The work is n * cells.
// defines:  BILINEAR
// uniforms: grid_width
#include "splat/gles_particle.glsl"
#include "common/fragment_feedback_each_cell.glsl"

ivec2 here = ivec2(0);

void prepare(uint cell) { here = ivec2(cell % grid_width, cell / grid_width); }

uint share(uint i)
{
    ivec2 particle = load_particle(i), corner = here - (particle >> 4);
    bool reached = all(lessThanEqual(uvec2(corner), uvec2(BILINEAR)));
    return reached ? corner_weight(particle, corner) : 0u;
}
