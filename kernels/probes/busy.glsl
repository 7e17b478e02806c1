// Work that no compiler can shorten. The first word counts the iterations that ran.
// uniforms: rounds
#include "probes/entry_point.glsl"

uvec4 probe(uint i)
{
    uvec3 state = i + uvec3(1u, 2u, 3u);
    uint k = 0u;
    for (; k < rounds; k++)
        state = (state ^ state.yzx >> 7) * 2654435761u;
    return uvec4(k, state);
}
