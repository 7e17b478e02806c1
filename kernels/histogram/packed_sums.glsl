// Sums one quad of packed counters over a stretch of CHUNKS chunks. The even bytes and the odd
// bytes are summed apart, which leaves each counter 16 bits.
// defines:  CHUNKS
// uniforms: chunks row_quads
// bindings: counters (counters_at4)

uvec4 even = uvec4(0), odd = uvec4(0);

void sum_counters(uint stretch, uint column)
{
    uint first = stretch * uint(CHUNKS);
    even = odd = uvec4(0u);
    for (uint chunk = first; chunk < min(first + uint(CHUNKS), chunks); chunk++) {
        uvec4 quad = counters_at4(chunk * row_quads + column);
        even += quad & 0x00FF00FFu;
        odd += quad >> 8 & 0x00FF00FFu;
    }
}

// The four bins of word k.
uvec4 summed_bins(uint k)
{
    return uvec4(even[k] & 0xFFFFu, odd[k] & 0xFFFFu, even[k] >> 16, odd[k] >> 16);
}
