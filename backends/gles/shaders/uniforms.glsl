// UNIFORMS lists each value's type, the kernel's name for it, its uniform and its varying.
// llvmpipe gathers a fragment shader's uniforms anew for every eight pixels, which can cost more
// than the kernel does. So there the vertex shader reads them, and hands them on as flat varyings.
#if RELAYS_UNIFORMS
#define DECLARE_UNIFORM(type, name, set, relayed) flat in type relayed; type name = type(0);
#define READ_UNIFORM(type, name, set, relayed) name = relayed;
#else
#define DECLARE_UNIFORM(type, name, set, relayed) uniform type set; type name = type(0);
#define READ_UNIFORM(type, name, set, relayed) name = set;
#endif
UNIFORMS(DECLARE_UNIFORM)
