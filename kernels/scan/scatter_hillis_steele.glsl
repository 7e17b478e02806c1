// The Hillis-Steele scan by blending: each element is drawn twice, to its own pixel and to the one
// `stride` places on. It takes log2(n) passes of 2n points. Integer limbs are joined and split
// again at each pass, which moves their carries up. An exclusive scan first moves one place on.
// defines:  FROM_WORDS
// uniforms: lag stride count
// bindings: values (values_at)
#include "common/blend/limbs_load.glsl"

void scatter(uint point)
{
    uint i = point >> 1, to = i + lag + (point & 1u) * stride;
    if (to < count)
        place(to);
#if FROM_WORDS
    store_limbs(uvec4(values_at(i)));
#else
    store_limbs(uvec4(joined_word(i)));
#endif
}
