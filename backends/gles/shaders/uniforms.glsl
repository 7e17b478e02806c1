// What the host sets for each pass.
//
// defines   UNIFORMS(f)       f(type, global, uniform, varying) for each
//           RELAYS_UNIFORMS   1 if they come as varyings
// uniforms  first_invocation, target_shape, pixel_size, each constant of the step, and x_shape
//           and x_step for each binding x. GL knows each with the prefix set_.

#if RELAYS_UNIFORMS
// llvmpipe gathers a fragment shader's uniforms anew for every eight pixels, which can cost more
// than the kernel does. So the vertex shader reads them, and hands them on as flat varyings.
#define DECLARE_UNIFORM(type, name, set, relayed) flat in type relayed; type name = type(0);
#define READ_UNIFORM(type, name, set, relayed) name = relayed;
#else
#define DECLARE_UNIFORM(type, name, set, relayed) uniform type set; type name = type(0);
#define READ_UNIFORM(type, name, set, relayed) name = set;
#endif
UNIFORMS(DECLARE_UNIFORM)
