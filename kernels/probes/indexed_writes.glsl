// Each invocation sets the one element of a private array that its own number picks, and finds it
// again. A driver that takes the index from a neighbouring invocation gives that one's number.
// defines:  ELEMENTS
#include "probes/entry_point.glsl"

uvec4 probe(uint i)
{
    uint marks[ELEMENTS];
    for (int k = 0; k < ELEMENTS; k++)
        marks[k] = 0u;
    marks[i % uint(ELEMENTS)] = 1u;

    uint found = 0u;
    for (int k = 0; k < ELEMENTS; k++)
        found += marks[k] * uint(k);
    return uvec4(found);
}
