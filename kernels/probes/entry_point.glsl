// Runs probe(i) for each of `quads` quads, as a GLES gather or as a compute shader.
// defines:  COMPUTE
// uniforms: quads
// bindings: answers
uvec4 probe(uint i);

#if COMPUTE
layout(local_size_x = 128) in;
layout(binding = 0) writeonly buffer Answers { uvec4 answers[]; };

void main()
{
    if (gl_GlobalInvocationID.x < quads)
        answers[gl_GlobalInvocationID.x] = probe(gl_GlobalInvocationID.x);
}
#else
void gather(uint i) { store_quad(0u, probe(i)); }
#endif
