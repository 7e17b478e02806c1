// Comes before every compute kernel.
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
