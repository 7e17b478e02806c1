// Bilinear weights are linear in 1, a, b and ab, where a and b are a particle's fractions. So a
// cell need only sum those four moments over its own particles.

// The fractions are the low two nibbles.
uvec4 moments_of(uint key)
{
    uint a = key & 15u, b = key >> 4 & 15u;
    return uvec4(1u, a, b, a * b);
}

uint fraction_bits(ivec2 particle) { return uint((particle.y & 15) << 4 | particle.x & 15); }

// A cell takes (16-a)(16-b) from its own particles, a(16-b) from those to its left, (16-a)b from
// those above and ab from the diagonal. Everything wraps modulo 2^32, as the result does.
uint weight_from(uvec4 own, uvec4 left, uvec4 above, uvec4 diagonal)
{
    return 256u * own.x + 16u * (left.y + above.z - own.y - own.z) + own.w - left.w - above.w +
           diagonal.w;
}
