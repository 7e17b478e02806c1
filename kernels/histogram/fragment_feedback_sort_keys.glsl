// A histogram by sorting, whose cost hardly depends on the number of bins. A value's key is its
// bin, and dropped values sort last.
// bindings: values (values_quad)
#include "histogram/binning.glsl"

void gather(uint i)
{
    uvec4 quad = values_quad(0u);
    store_quad(0u, EACH(bin_of, quad));
}
