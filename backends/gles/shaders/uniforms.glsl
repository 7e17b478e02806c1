// What the host sets for each pass.
//
// defines   UNIFORMS(f)       f(type, name, varying) for each
//           RELAYS_UNIFORMS   1 if they come as varyings
// uniforms  first_invocation, target_shape, pixel_size, each constant of the step, and x_shape
//           and x_step for each binding x.
// gives     READ_UNIFORM, which main() applies to UNIFORMS first

#if RELAYS_UNIFORMS
// llvmpipe gathers a fragment shader's uniforms anew for every eight pixels, which can cost more
// than the kernel does. So the vertex shader reads them, and hands them on as flat varyings.
#define DECLARE_UNIFORM(type, name, relayed) flat in type relayed; type name = type(0);
#define READ_UNIFORM(type, name, relayed) name = relayed;
#else
#define DECLARE_UNIFORM(type, name, relayed) uniform type name;
#define READ_UNIFORM(type, name, relayed)
#endif
UNIFORMS(DECLARE_UNIFORM)
