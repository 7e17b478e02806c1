// The greater of two words, which carries the marks of a kernel's trial from pass to pass.
// bindings: values (values_at) other (other_at)
#include "common/gather/gather.glsl"

void gather(uint i) { store_word(0u, max(values_at(i), other_at(i))); }
