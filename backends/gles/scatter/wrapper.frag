// Writes a point's words to the render targets.
//
// defines   OUTPUTS(f)    f(k, varying, render target) for each texel k of a group
//           SPRITES       1 if the kernel's shade() makes each pixel's words from the point's. It
//                         gets no uniforms
// uses      WORDS, COLOR and to_color from shaders/types.glsl

#define DECLARE(k, passed, color) flat in WORDS passed; layout(location = k) out COLOR color;
#if SPRITES
flat in vec2 sprite_centre;
#define WRITE(k, passed, color) color = to_color(shade(passed, gl_FragCoord.xy - sprite_centre));
#else
#define WRITE(k, passed, color) color = to_color(passed);
#endif
OUTPUTS(DECLARE)

void main()
{
    OUTPUTS(WRITE)
}
