// Loads points of three words from texels of four.
// bindings: points (points_at4)
#include "splat/heatmap/point.glsl"

Point load_point(uint i)
{
    uvec4 a = points_at4(3u * i / 4u), b = points_at4((3u * i + 2u) / 4u);
    uint k = i & 3u;
    uvec3 straddling = k == 1u ? uvec3(a.w, b.xy) : uvec3(a.zw, b.x);
    return point_of(k == 0u ? a.xyz : k == 3u ? a.yzw : straddling);
}

// Points 4q to 4q + 3, in three loads.
void load_points(uint q, out Point p0, out Point p1, out Point p2, out Point p3)
{
    uvec4 a = points_at4(3u * q), b = points_at4(3u * q + 1u), c = points_at4(3u * q + 2u);
    p0 = point_of(a.xyz);
    p1 = point_of(uvec3(a.w, b.xy));
    p2 = point_of(uvec3(b.zw, c.x));
    p3 = point_of(c.yzw);
}

vec4 load_weights(uint q)
{
    Point p0, p1, p2, p3;
    load_points(q, p0, p1, p2, p3);
    return vec4(p0.weight, p1.weight, p2.weight, p3.weight);
}
