// Every type is highp: fragment integers default to mediump, and samplers to lowp or to nothing.
//
// defines   CHANNELS        the words in a texel of the target, 1 or 4
//           TARGET_FORMAT   FORMAT_WORD, FORMAT_BYTES, or else one that is written as floats
// gives     to both stages: WORDS, a texel's words; COLOR, its type as a fragment output; to_color(words)

precision highp float;
precision highp int;
precision highp sampler2D;
precision highp sampler2DArray;
precision highp usampler2D;
precision highp usampler2DArray;

#if CHANNELS == 1
#define WORDS uint
#define FLOATS float
#else
#define WORDS uvec4
#define FLOATS vec4
#endif

// What a fragment shader writes, by the target's format: words, a word's four bytes, or floats.
#if TARGET_FORMAT == FORMAT_WORD
#define COLOR WORDS
#define to_color(words) (words)
#elif TARGET_FORMAT == FORMAT_BYTES
#define COLOR vec4
#define to_color(word) (vec4(uvec4(word) >> uvec4(0u, 8u, 16u, 24u) & 255u) / 255.0)
#else
#define COLOR FLOATS
#define to_color(words) uintBitsToFloat(words)
#endif
