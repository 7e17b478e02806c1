// Fragment integers default to mediump, and samplers to lowp or to nothing.
precision highp float;
precision highp int;
precision highp sampler2D;
precision highp sampler2DArray;
precision highp usampler2D;
precision highp usampler2DArray;

#if GROUP == 1
#define WORDS uint
#define FLOATS float
#else
#define WORDS uvec4
#define FLOATS vec4
#endif
