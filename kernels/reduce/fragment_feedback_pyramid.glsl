// The reduction pyramid: each invocation folds four values into one. It takes log4(n) passes, each
// a quarter of the one before.
// uniforms: count
// bindings: values (values_quad)
#include "common/fold/fold.glsl"

void gather(uint i)
{
    store_word(0u, lower(combine_all(lift_until(values_quad(0u), 4u * i, count))));
}
