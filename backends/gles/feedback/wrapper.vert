// Each vertex is one invocation, and transform feedback captures its group.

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
