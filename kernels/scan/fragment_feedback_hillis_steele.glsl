// The Hillis-Steele scan: each element adds the one `stride` places back, and the stride doubles
// from pass to pass. It takes log2(n) passes over all n elements. An exclusive scan reads its
// input one place late.
// uniforms: stride lag
// bindings: values (values_at)
#include "common/fold/fold.glsl"

uint value_behind(uint i, uint places) { return i >= places ? values_at(i - places) : 0u; }

void gather(uint i)
{
    store_word(0u, combine(value_behind(i, stride + lag), value_behind(i, lag)));
}
