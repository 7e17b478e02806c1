// A texel holds one quad of sorted keys, or two if they fit 16 bits, which halves a pass's traffic.
// defines:  TEXEL_QUADS

// The greatest key that fits stands for any that does not.
uvec4 fit_keys(uvec4 quad) { return TEXEL_QUADS == 2 ? min(quad, 0xFFFFu) : quad; }

uint texel_of(uint quad) { return quad / uint(TEXEL_QUADS); }

uvec4 unpack_keys(uvec4 texel, uint quad)
{
    return TEXEL_QUADS == 2 ? texel >> 16u * (quad & 1u) & 0xFFFFu : texel;
}

uvec4 low_keys = uvec4(0u);

// Call it for the quads in order.
void store_keys(uint quad, uvec4 found)
{
    bool is_high = TEXEL_QUADS == 2 && (quad & 1u) == 1u;
    store_quad(texel_of(quad), is_high ? low_keys | found << 16 : found);
    low_keys = found;
}
