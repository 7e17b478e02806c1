// Turns the moments (n, a, b, ab) of each padded cell into weights. A cell takes (16-a)(16-b) from
// its own particles, a(16-b) from those to its left, (16-a)b from those above and ab from the
// diagonal. Everything wraps modulo 2^32, as the result does.

uvec4 moments_in(uint cell)
{
#if CUMULATIVE
    return moments_at4(cell + 1u) - moments_at4(cell);
#else
    return moments_at4(cell);
#endif
}

uint column, above_left;

void spread(uint k)
{
    uvec4 diagonal = moments_in(above_left), above = moments_in(above_left + 1u);
    uvec4 left = moments_in(above_left + grid_width + 1u), own = moments_in(above_left + grid_width + 2u);
    store_word(k, 256u * own.x + 16u * (left.y + above.z - own.y - own.z) + own.w - left.w - above.w + diagonal.w);

    bool wraps = ++column == grid_width;
    above_left += wraps ? 2u : 1u;
    column = wraps ? 0u : column;
}

void gather(uint i)
{
    uint first = i * uint(CELLS), row = first / grid_width;
    column = first - row * grid_width;
    above_left = first + row;
    UNROLL_CELLS(spread)
}
