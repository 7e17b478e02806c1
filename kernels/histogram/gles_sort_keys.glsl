// A histogram by sorting, whose cost hardly depends on the number of bins. A value's key is its
// cell, and dropped values sort last.
// defines:  HISTOGRAMS
// bindings: values (values_at values_at4)
#include "common/sort/gles_sort_first.glsl"
#include "histogram/binning.glsl"

uvec4 make_keys(uint quad)
{
#if HISTOGRAMS == 4
    uint pixel = values_at(quad);
    return uvec4(cell_of(pixel, 0u), cell_of(pixel, 1u), cell_of(pixel, 2u), cell_of(pixel, 3u));
#else
    return cells_of(values_at4(quad), 0u);
#endif
}
