// Two points, three pixels wide, on a row of four pixels. The first has its centre a quarter of a
// pixel outside the left edge. The second lies on pixel 2, and reaches pixel 3 only if it is wide.
#include "common/blend/limbs.glsl"

void scatter(uint i)
{
    place(2u * i);
    store_limbs(uvec4(1u));
}

void move_point(vec2 pixel)
{
    gl_PointSize = 3.0;
    if (invocation == 0u)
        gl_Position.x -= 0.75 * pixel.x;
}
