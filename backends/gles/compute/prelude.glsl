// Comes before every compute kernel, and makes GLSL ES agree with Vulkan's defaults.
precision highp float;
precision highp int;
#if TEXEL_BUFFERS
precision highp usamplerBuffer;
precision highp uimageBuffer;
#endif
layout(std430) buffer;

// Images have units of their own, and only four are promised.
#define IMAGE_0 0
#define IMAGE_1 1
#define IMAGE_2 2
#define IMAGE_3 3

#ifdef CONSTANTS
uniform uint CONSTANTS;
#endif

// In Vulkan a barrier also orders shared memory. GLSL ES 3.10 asks for that separately.
void shared_barrier()
{
    memoryBarrierShared();
    barrier();
}
#define barrier shared_barrier
