// Each fragment is one invocation, and writes its group across the render targets.
uniform uvec3 target_shape; // and the page being drawn

#define DECLARE(k, passed, color) layout(location = k) out WORDS color;
OUTPUTS(DECLARE)

void main()
{
    uvec2 pixel = uvec2(ivec2(gl_FragCoord.xy));
    invocation = (((target_shape.z << target_shape.y) + pixel.y) << target_shape.x) + pixel.x;
    gather(invocation);
#define WRITE(k, passed, color) color = WORDS(result[k]);
    OUTPUTS(WRITE)
}
