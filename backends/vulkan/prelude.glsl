// What the host sets for each pass.
//
// defines   SUBGROUPS   1 if the kernel uses subgroup arithmetic; may be undefined
//           CONSTANTS   the names of the step's constants, if it has any
// uniforms  each of CONSTANTS, as a uint push constant
// bindings  none. The kernel declares binding i of its step as a storage buffer at i, a
//           usamplerBuffer at 4 + i, or a uimageBuffer at IMAGE_i.
#if defined(SUBGROUPS) && SUBGROUPS
#extension GL_KHR_shader_subgroup_basic : require
#extension GL_KHR_shader_subgroup_arithmetic : require
#endif

#define IMAGE_0 8
#define IMAGE_1 9
#define IMAGE_2 10
#define IMAGE_3 11

#ifdef CONSTANTS
layout(push_constant) uniform Constants { uint CONSTANTS; };
#endif
