// Trial division without dividing, four numbers at a time. Multiplying by an odd p's inverse modulo
// 2^32 maps the multiples of p, and nothing else, onto 0 to (2^32 - 1) / p. The cost is one
// multiply for each prime up to the root.
// bindings: values (values_at4) other (other_at4)
#include "common/gather/gather.glsl"

void gather(uint i)
{
    uvec4 x = values_at4(i);
    uvec4 prime = x & uvec4(greaterThan(x, uvec4(2u)));
    for (uint k = 0u;; k++) {
        uvec4 row = other_at4(k); // square, inverse, greatest quotient
        uvec4 open = prime & uvec4(lessThanEqual(row.xxxx, x));
        if (open == uvec4(0u))
            break;
        prime &= ~(open & uvec4(lessThanEqual(x * row.y, row.zzzz)));
    }
    store_quad(0u, prime | uvec4(equal(x, uvec4(2u))));
}
