// The first of two passes, as a user would write them. Every float is exact, even as a half.
void thread(ivec3 p)
{
    low = x(p.x + 1) & 0xFFFFFFu;
    pair = vec2(x(p) & 255u, x(p.x - 1) >> 24);
}
