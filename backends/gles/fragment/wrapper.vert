// One triangle that covers the viewport.
//
// defines   RELAYS_UNIFORMS   1 to read the fragment shader's uniforms here, and pass them on
//           UNIFORMS(f)       the list of uniforms; see shaders/uniforms.glsl

#if RELAYS_UNIFORMS
#define DECLARE(type, name, relayed) uniform type name; flat out type relayed;
#define RELAY(type, name, relayed) relayed = name;
UNIFORMS(DECLARE)
#endif

void main()
{
    gl_Position = vec4(gl_VertexID == 1 ? 3.0 : -1.0, gl_VertexID == 2 ? 3.0 : -1.0, 0.0, 1.0);
#if RELAYS_UNIFORMS
    UNIFORMS(RELAY)
#endif
}
