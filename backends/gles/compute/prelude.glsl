// The kernel is also valid on Vulkan, so these make GLSL ES agree with Vulkan's defaults.
//
// defines   TEXEL_BUFFERS   1 if the device has buffer textures
//           CONSTANTS       the names of the step's constants, if it has any
// uniforms  each of CONSTANTS, as a uint
// bindings  none. The kernel declares binding i of its step as a storage buffer at i, a
//           usamplerBuffer at 4 + i, or a uimageBuffer at IMAGE_i.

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
