// Each fragment is one invocation of the kernel's gather(), and writes its group across the render
// targets.
//
// defines   OUTPUTS(f)    f(k, varying, render target) for each texel k of a group
//           UNIFORMS(f)   the list of uniforms; see shaders/uniforms.glsl
// uniforms  first_invocation   that of this page's first pixel
//           target_shape       x is log2 of the pixels in a row
// uses      WORDS, COLOR and to_color from shaders/types.glsl; invocation and result from
//           shaders/store.glsl

#define DECLARE(k, passed, color) layout(location = k) out COLOR color;
OUTPUTS(DECLARE)

void main()
{
    UNIFORMS(READ_UNIFORM)
    uvec2 pixel = uvec2(ivec2(gl_FragCoord.xy));
    invocation = first_invocation + (pixel.y << target_shape.x) + pixel.x;
    gather(invocation);
#define WRITE(k, passed, color) color = to_color(WORDS(result[k]));
    OUTPUTS(WRITE)
}
