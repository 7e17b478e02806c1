// All ones for each element of the quad at `first` that lies at or past `end`.
uvec4 past_end(uint first, uint end)
{
    return uvec4(ivec4(end - 1u - first - uvec4(0u, 1u, 2u, 3u)) >> 31);
}
