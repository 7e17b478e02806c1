// Each vertex is one invocation of the kernel's gather(). Transform feedback captures its group.
//
// defines   OUTPUTS(f)    f(k, varying, render target) for each texel k of a group
//           UNIFORMS(f)   the list of uniforms; see shaders/uniforms.glsl
// uniforms  first_invocation   that of vertex 0 in this draw
// uses      WORDS from shaders/types.glsl; invocation and result from shaders/store.glsl

#define DECLARE(k, passed, color) flat out WORDS passed;
OUTPUTS(DECLARE)

void main()
{
    UNIFORMS(READ_UNIFORM)
    invocation = first_invocation + uint(gl_VertexID);
    gather(invocation);
#define WRITE(k, passed, color) passed = WORDS(result[k]);
    OUTPUTS(WRITE)
}
