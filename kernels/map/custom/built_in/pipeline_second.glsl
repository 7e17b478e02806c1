// The second pass reads an input, the step before, the first pass and its reduction.
void thread(ivec3 p)
{
    next = x(p) * 3u + low(0) + uint(pair(p.x + 1).y);
    halves = pair(p).x + floor(h(p) * 256.0);
    quad = vec4(pair(p.x - 1), h(p.x + 1), p.x);
}
