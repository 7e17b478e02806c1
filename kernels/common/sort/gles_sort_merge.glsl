// One pass of a merge sort: pairs of sorted runs become runs twice as long. Each invocation finds
// by bisection how many keys of each run come before its own 4 * QUADS places (the merge path),
// loads that many from both, and keeps the lesser half. That is 2 log2(run) + 2 * QUADS loads.
// defines:  QUADS (UNROLL_QUADS)
// uniforms: run count
// bindings: runs (runs_at4 runs_at)
#include "common/sort/gles_sort_network.glsl"

struct Window {
    uint first, end;
    uvec4 ahead; // the last quad loaded
};
Window left = Window(0u, 0u, uvec4(0u)), right = Window(0u, 0u, uvec4(0u));

Window open_window(uint first, uint end) { return Window(first, end, runs_at4(first >> 2)); }

// Keys 4q to 4q + 3 of a window, which need not start on a quad. Call it with rising q.
uvec4 window_quad(inout Window window, uint q)
{
    uint at = (window.first >> 2) + q + 1u;
    uvec4 a = 4u * at <= window.end ? window.ahead : uvec4(NO_KEY);
    window.ahead = runs_at4(at);
    uvec4 b = 4u * at < window.end ? window.ahead : uvec4(NO_KEY);
    bool by_two = (window.first & 2u) != 0u;
    uvec4 quad = by_two ? uvec4(a.zw, b.xy) : a;
    return (window.first & 1u) != 0u ? uvec4(quad.yzw, by_two ? b.z : b.x) : quad;
}

void take_left(uint q) { keys[q] = window_quad(left, q); }

void take_right(uint q)
{
    uint mirrored = uint(QUADS - 1) - q;
    keys[mirrored] = min(keys[mirrored], window_quad(right, q).wzyx);
}

void gather(uint i)
{
    uint position = i * uint(4 * QUADS);
    uint start = position & ~(2u * run - 1u);
    uint middle = min(start + run, count), end = min(start + 2u * run, count);
    uint before = position - start;

    uint low = before - min(before, end - middle), high = min(before, middle - start);
    for (uint span = run; span > 0u && low < high; span >>= 1) {
        uint from_left = (low + high) >> 1;
        if (runs_at(start + from_left) <= runs_at(middle + before - from_left - 1u))
            low = from_left + 1u;
        else
            high = from_left;
    }

    left = open_window(start + low, middle);
    right = open_window(middle + before - low, end);
    UNROLL_QUADS(take_left)
    UNROLL_QUADS(take_right)
    sort_bitonic(uint(QUADS));
    UNROLL_QUADS(store_keys)
}
