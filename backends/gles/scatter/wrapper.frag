// Writes a point's words to the render targets.
//
// defines   OUTPUTS(f)    f(k, varying, render target) for each texel k of a group
// uses      WORDS, COLOR and to_color from shaders/types.glsl

#define DECLARE(k, passed, color) flat in WORDS passed; layout(location = k) out COLOR color;
#define WRITE(k, passed, color) color = to_color(passed);
OUTPUTS(DECLARE)

void main()
{
    OUTPUTS(WRITE)
}
