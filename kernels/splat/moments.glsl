// Bilinear weights are linear in 1, a, b and ab, where a and b are a particle's fractions. So a
// cell need only sum those four moments over its own particles.

// The fractions are the low two nibbles.
uvec4 moments_of(uint key)
{
    uint a = key & 15u, b = key >> 4 & 15u;
    return uvec4(1u, a, b, a * b);
}

uint fraction_bits(ivec2 particle) { return uint((particle.y & 15) << 4 | particle.x & 15); }
