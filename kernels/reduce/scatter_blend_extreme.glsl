// min or max by blending with GL_MAX. No format that blends holds 32 bits, so the answer is found
// a limb at a time, highest first: one pass of n points each. A value takes part only while its
// higher limbs equal those found so far.
// defines:  LIMB_BITS
// uniforms: shift
// bindings: values (values_word) found (found_at)
#include "common/fold/fold.glsl"
#include "common/blend/limbs.glsl"

void scatter(uint i)
{
    uint limb = (lift(values_word()) ^ found_at(0u)) >> shift;
    if (limb >> LIMB_BITS == 0u) {
        place(0u);
        store_limbs(uvec4(limb));
    }
}
