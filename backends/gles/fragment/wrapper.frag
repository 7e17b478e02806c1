// Each fragment is one invocation, and writes its group across the render targets.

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
