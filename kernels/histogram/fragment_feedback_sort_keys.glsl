// A histogram by sorting, whose cost hardly depends on the number of bins. A value's key is its
// bin, and dropped values sort last.
#include "common/gles_sort_first.glsl"
#include "histogram/binning.glsl"

uvec4 make_keys(uint k)
{
    uvec4 quad = values_quad(k);
    return EACH(bin_of, quad);
}
