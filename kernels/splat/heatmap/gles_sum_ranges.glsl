// Sums the weights of four cells in one sorted run, after five bisections. A crowded cell takes
// whole blocks of weights at a time, and whole blocks of those. A difference of prefix sums would
// be shorter, but in floats it loses the small cells.
// defines:  BLOCK
// bindings: weights (weights_at) blocks (blocks_at) superblocks (superblocks_at)
#include "common/sort/gles_search.glsl"

// Takes words off the ends of a range until only whole blocks are left, and counts in those.
#define TRIM(load) \
    while (first < end && (first | end) % uint(BLOCK) != 0u) { \
        bool at_start = first % uint(BLOCK) != 0u; \
        end -= uint(!at_start); \
        total += uintBitsToFloat(load(at_start ? first : end)); \
        first += uint(at_start); \
    } \
    first /= uint(BLOCK); \
    end /= uint(BLOCK);

uint sum_range(uint first, uint end)
{
    float total = 0.0;
    TRIM(weights_at)
    TRIM(blocks_at)
    for (; first < end; first++)
        total += uintBitsToFloat(superblocks_at(first));
    return floatBitsToUint(total);
}

void gather(uint i)
{
    uint cell = 4u * query(), first = lower_bound(cell);
    uvec4 sums = uvec4(0u);
    for (uint k = 1u; k <= 4u; k++) {
        uint end = lower_bound(cell + k);
        sums = uvec4(sums.yzw, sum_range(first, end));
        first = end;
    }
    store_quad(0u, sums);
}
