// Copies one output out of the array that a pass wrote, for a reduction. There it has ELEMENTS
// words, from word `first` on, of every STRIDE. `mask` can take the sign off floats.
// defines:  ELEMENTS STRIDE
// uniforms: first mask
// bindings: values (values_at)
#include "common/gather/gather.glsl"

uint element(uint i)
{
    return values_at(i / uint(ELEMENTS) * uint(STRIDE) + first + i % uint(ELEMENTS)) & mask;
}

void gather(uint i)
{
    store_quad(0u, uvec4(element(4u * i), element(4u * i + 1u), element(4u * i + 2u),
                         element(4u * i + 3u)));
}
