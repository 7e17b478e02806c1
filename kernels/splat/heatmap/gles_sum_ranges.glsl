// Sums the weights of sixteen cells in one sorted run. Two bisections find their keys, and up to a
// block of those is added up in registers. With more, each cell takes a bisection of its own, and
// then whole blocks of weights at a time, and whole blocks of those. A difference of prefix sums
// would be shorter, but in floats it loses the small cells.
// defines:  BLOCK
// bindings: weights (weights_at weights_at4) blocks (blocks_at) superblocks (superblocks_at)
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

float sum_range(uint first, uint end)
{
    float total = 0.0;
    TRIM(weights_at)
    TRIM(blocks_at)
    for (; first < end; first++)
        total += uintBitsToFloat(superblocks_at(first));
    return total;
}

// What a weight adds to the sixteen cells: nothing, if its place is past them.
mat4 shares(uint place, float weight)
{
    vec4 row = mix(vec4(0.0), vec4(weight), equal(uvec4(place & 3u), uvec4(0u, 1u, 2u, 3u)));
    uint quad = place >> 2;
    return mat4(quad == 0u ? row : vec4(0.0), quad == 1u ? row : vec4(0.0),
                quad == 2u ? row : vec4(0.0), quad == 3u ? row : vec4(0.0));
}

void gather(uint i)
{
    uint cell = 16u * query(), first = lower_bound(cell), end = lower_bound(cell + 16u);
    bool is_crowded = end - first > uint(BLOCK);
    mat4 sums = mat4(0.0);
    for (uint quad = first / 4u; !is_crowded && 4u * quad < end; quad++) {
        uvec4 places = sorted_keys(quad) - cell;
        vec4 four = uintBitsToFloat(weights_at4(quad));
        sums += shares(places.x, four.x) + shares(places.y, four.y) + shares(places.z, four.z) +
                shares(places.w, four.w);
    }
    for (uint place = 0u; is_crowded && place < 16u; place++) {
        end = lower_bound(cell + place + 1u);
        sums += shares(place, sum_range(first, end));
        first = end;
    }
    for (uint k = 0u; k < 4u; k++)
        store_quad(k, floatBitsToUint(sums[k]));
}
