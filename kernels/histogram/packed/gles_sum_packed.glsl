// Unpacks partial histograms: an invocation sums sixteen bins over a stretch of CHUNKS chunks. The
// even bytes and the odd bytes are summed apart, which leaves each counter 16 bits. Every counter
// is read once.
// defines:  CHUNKS
// uniforms: row_quads chunks
// bindings: counters (counters_at4)

void gather(uint i)
{
    uint first = i / row_quads * uint(CHUNKS), column = i % row_quads;
    uvec4 even = uvec4(0u), odd = uvec4(0u);
    for (uint chunk = first; chunk < min(first + uint(CHUNKS), chunks); chunk++) {
        uvec4 quad = counters_at4(chunk * row_quads + column);
        even += quad & 0x00FF00FFu;
        odd += quad >> 8 & 0x00FF00FFu;
    }
    for (uint k = 0u; k < 4u; k++)
        store_quad(k, uvec4(even[k] & 0xFFFFu, odd[k] & 0xFFFFu, even[k] >> 16, odd[k] >> 16));
}
