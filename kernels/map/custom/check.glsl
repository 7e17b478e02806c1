// Compiled before any device opens, and never run. SPIR-V needs 3.10. What that adds to 3.00 is out
// of a translated kernel's reach, but for mix() of integers and booleans, which fails to multiply.
precision highp float;
precision highp int;
#define mix(x, y, a) (mix(x, y, a) * 1.0)

#define KERNEL_WORDS 32
#define UNROLL_KERNEL_WORDS(f)
uint values_at(uint i) { return i; }
uvec4 values_at4(uint i) { return uvec4(i); }
#include "map/custom/arrays.glsl"
#include "map/custom/user.glsl"

void main() { u_thread(ivec3(0)); }
