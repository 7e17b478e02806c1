// One pass of a merge sort: pairs of sorted runs become runs twice as long. The merge takes a block
// of BLOCK quads at a time from the run whose last block ended lower, stores the lesser half of the
// keys in hand, and carries the rest. Each invocation stores BLOCKS blocks, and finds by bisection
// where the merge stands there (the merge path). That is two loads a step, and BLOCKS + 2 blocks.
// defines:  BLOCK (UNROLL_BLOCK) BLOCKS (UNROLL_BLOCKS)
// uniforms: reach run_blocks blocks
// bindings: runs (runs_at4)
#include "common/sort/gles_key_texels.glsl"
#include "common/sort/gles_sort_network.glsl"

// In blocks; x is the left run and y the right.
uvec2 next = uvec2(0u), ends = uvec2(0u);
uvec2 tails = uvec2(0u); // the last key taken from each
uint current = 0u, current_end = 0u; // for the unrolled functions below

// Past its end, a run goes on in the greatest key.
uvec4 quad_of(uint block, uint end, uint q)
{
    uvec4 texel = runs_at4(block * texel_of(uint(BLOCK)) + texel_of(q));
    return unpack_keys(texel, q) | (block < end ? 0u : NO_KEY);
}

// The left run's next block, somewhere from `low` to `high`, when the two next blocks add up to
// `sum`. Runs that look alike split near the middle, so the search tries within `reach` first.
// Equal keys end it, since either order of them will do.
uint find_split(uint low, uint high, uint sum)
{
    uint middle = (low + high) >> 1, near_low = middle - min(middle, reach - 1u);
    do {
        uint from = max(low, near_low), to = min(high, middle + reach);
        uint split = (from < to ? from + to : low + high) >> 1;
        uint left = quad_of(split - 1u, ends.x, uint(BLOCK - 1)).w;
        uint right = quad_of(sum - split - 2u, ends.y, uint(BLOCK - 1)).w;
        low = left <= right ? split + 1u : low;
        high = left >= right ? split : high;
    } while (low < high);
    return high;
}

void load_quad(uint q) { keys[q] = quad_of(current, current_end, q); }
void carry_quad(uint q) { keys[uint(BLOCK) + q] = keys[q]; }
void clear_quad(uint q) { keys[q] = uvec4(0u); }
void store_held(uint q) { store_keys(current * uint(BLOCK) + q, keys[q]); }

// Loads the next block of one run into the lower half of `keys`.
void take(bool is_left)
{
    current = is_left ? next.x : next.y;
    current_end = is_left ? ends.x : ends.y;
    UNROLL_BLOCK(load_quad)
    next += uvec2(is_left, !is_left);
    uint tail = keys[BLOCK - 1].w;
    tails = is_left ? uvec2(tail, tails.y) : uvec2(tails.x, tail);
}

void merge_next(uint block)
{
    take(tails.x < tails.y);
    merge_stretches(uint(BLOCK));
    current = block;
    UNROLL_BLOCK(store_held)
}

void gather(uint i)
{
    uint position = i * uint(BLOCKS), start = position & ~(2u * run_blocks - 1u);
    uint before = position - start;
    ends = min(start + uvec2(run_blocks, 2u * run_blocks), blocks);

    // One block more has been taken than stored: at the start, the left run's first.
    uint sum = ends.x + position + 1u;
    uint low = max(before - min(before, ends.y - ends.x), 1u);
    uint high = clamp(before, 1u, run_blocks + 1u);
    uint split = find_split(start + low, start + high, sum);
    next = uvec2(split, sum - split) - 1u;

    // What was carried is the greater half of the last block from each.
    take(true);
    UNROLL_BLOCK(carry_quad)
    take(false);
    if (before == 0u) {
        tails.y = 0u;
        UNROLL_BLOCK(clear_quad)
    }
    merge_stretches(uint(BLOCK));
    UNROLL_BLOCKS(merge_next)
}
