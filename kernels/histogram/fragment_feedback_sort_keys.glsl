// A histogram by sorting, whose cost hardly depends on the number of bins. A value's key is its
// cell, and dropped values sort last.
// defines:  HISTOGRAMS TYPE
// bindings: values (values_at values_at4 values_quad)
#include "histogram/binning.glsl"

void gather(uint i)
{
#if HISTOGRAMS == 4
    uint pixel = values_at(i);
    store_quad(0u, uvec4(cell_of(pixel, 0u), cell_of(pixel, 1u), cell_of(pixel, 2u),
                         cell_of(pixel, 3u)));
#elif TYPE == TYPE_RGBA8
    store_quad(0u, cells_of(values_at4(i), 0u));
#else
    store_quad(0u, cells_of(values_quad(0u), 0u));
#endif
}
