// Trial division in one pass: up to 32,767 divisions for a prime, and one for an even number.
// bindings: values (values_at)
#include "common/gather/gather.glsl"

void gather(uint i)
{
    uint x = values_at(i);
    bool prime = x == 2u || (x > 2u && (x & 1u) == 1u);
    for (uint divisor = 3u; prime && divisor < 65536u && divisor * divisor <= x; divisor += 2u)
        prime = x % divisor != 0u;
    store_word(0u, uint(prime));
}
