// Each vertex is one invocation of the kernel, and becomes a one-pixel point on the group that it
// writes.
//
// defines   PLACED        1 if the kernel has scatter() and chooses the group; 0 for gather()
//           SPRITES       1 if the point is as wide as the kernel's sprite_side() instead
//           MOVES_POINTS  if defined, the kernel's move_point() may then change the point
//           OUTPUTS(f)    f(k, varying, render target) for each texel k of a group
//           UNIFORMS(f)   the list of uniforms; see shaders/uniforms.glsl
// uniforms  first_invocation   that of vertex 0 in this draw
//           target_shape       log2 of the pixels in a row and of the rows in a page; the page
//           pixel_size         in clip space
// uses      WORDS from shaders/types.glsl; invocation, destination, result and locate from
//           shaders/store.glsl

#define DECLARE(k, passed, color) flat out WORDS passed;
OUTPUTS(DECLARE)
#if SPRITES
flat out vec2 sprite_centre;
#endif

void main()
{
    UNIFORMS(READ_UNIFORM)
    invocation = first_invocation + uint(gl_VertexID);
#if PLACED
    destination = ~0u;
    scatter(invocation);
#else
    destination = invocation;
    gather(invocation);
#endif
#define WRITE(k, passed, color) passed = WORDS(result[k]);
    OUTPUTS(WRITE)

    uvec3 pixel = locate(destination, target_shape.xy);
    vec2 centre = vec2(ivec2(pixel.xy)) + 0.5;
    // Drivers differ on points near the edge, so one that must not land goes far outside.
    bool lands = destination != ~0u && pixel.z == target_shape.z;
    gl_Position = lands ? vec4(centre * pixel_size - 1.0, 0.0, 1.0) : vec4(-8.0, -8.0, 8.0, 1.0);
#if SPRITES
    gl_PointSize = float(sprite_side());
    sprite_centre = centre;
#else
    gl_PointSize = 1.0;
#endif
#ifdef MOVES_POINTS
    move_point(pixel_size);
#endif
}
