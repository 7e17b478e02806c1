// Counts the hits among one invocation's darts. A dart is two 16-bit coordinates, and it misses
// exactly when the sum of their squares wraps. Memory is touched once an invocation.
// uniforms: darts_each darts
// bindings: values (values_at)
#include "common/gather/gather.glsl"
#include "common/hash.glsl"

void gather(uint i)
{
    uint key = values_at(0u), hits = 0u;
    for (uint dart = i * darts_each; dart < min((i + 1u) * darts_each, darts); dart++) {
        uint bits = mix_bits(dart + key), x = bits & 0xFFFFu, y = bits >> 16;
        hits += uint(x * x <= ~(y * y));
    }
    store_word(0u, hits);
}
