// Comes before every compute kernel.
#if defined(SUBGROUPS) && SUBGROUPS
#extension GL_KHR_shader_subgroup_basic : require
#extension GL_KHR_shader_subgroup_arithmetic : require
#endif

#ifdef CONSTANTS
layout(push_constant) uniform Constants { uint CONSTANTS; };
#endif
