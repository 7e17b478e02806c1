// Map as it is usually first written: one fragment, vertex or point for each element, and one pass.
// bindings: x (x_word) y (y_word)
#include "map/op.glsl"

void gather(uint i) { store_word(0u, apply(x_word(), y_word())); }
