// For WebGPU, glslang and Tint translate this GLSL to WGSL.
//
// WGSL allows a barrier only where it can prove that the whole workgroup comes. So a shared word
// that decides the way to a barrier is named uniform_*, and is read by workgroupUniformLoad.
//
// defines   CONSTANTS           the names of the step's constants, if it has any
//           CONSTANTS_BINDING   the first binding that the step leaves free
// uniforms  each of CONSTANTS, as a uint
// bindings  none. The kernel declares binding i of its step as a storage buffer at i.

precision highp float;
precision highp int;
layout(std430) buffer;

#ifdef CONSTANTS
layout(std140, binding = CONSTANTS_BINDING) uniform Constants { uint CONSTANTS; };
#endif

// In WGSL every access to an array that has atomics is atomic, which is all that these ask for.
#define coherent
#define volatile
// atomicCompSwap may fail for no reason, and still return the value that it compared with.
#define WEAK_COMPARE_SWAP

// Functions that Tint cannot translate. NaN goes by its bits: a compiler may assume there is none.
#define MAGNITUDE(x) (floatBitsToUint(x) & 0x7FFFFFFFu)
#define FUNCTIONS(real) \
    real wgsl_asinh(real x) { return sign(x) * log(abs(x) + sqrt(x * x + 1.0)); } \
    real wgsl_acosh(real x) { return log(x + sqrt(x * x - 1.0)); } \
    real wgsl_atanh(real x) { return 0.5 * log((1.0 + x) / (1.0 - x)); } \
    real wgsl_modf(real x, out real whole) { whole = trunc(x); return x - whole; }
#define TESTS(real, word, truth) \
    truth wgsl_isnan(real x) { return greaterThan(MAGNITUDE(x), word(0x7F800000u)); } \
    truth wgsl_isinf(real x) { return equal(MAGNITUDE(x), word(0x7F800000u)); }
FUNCTIONS(float) FUNCTIONS(vec2) FUNCTIONS(vec3) FUNCTIONS(vec4)
TESTS(vec2, uvec2, bvec2) TESTS(vec3, uvec3, bvec3) TESTS(vec4, uvec4, bvec4)
bool wgsl_isnan(float x) { return MAGNITUDE(x) > 0x7F800000u; }
bool wgsl_isinf(float x) { return MAGNITUDE(x) == 0x7F800000u; }
#undef MAGNITUDE
#undef FUNCTIONS
#undef TESTS

#define asinh wgsl_asinh
#define acosh wgsl_acosh
#define atanh wgsl_atanh
#define modf wgsl_modf
#define isnan wgsl_isnan
#define isinf wgsl_isinf
