// For real GPUs, a scan in one pass that moves no more than a copy does. A workgroup scans its
// tile, publishes the tile's sum, and walks back over its predecessors' sums until it meets one
// that has published a whole prefix. Vulkan does not promise that a predecessor ever runs, so
// after SPINS tries the workgroup sums that tile itself and walks on. FEIGN_STALLS forces that.
// defines:  TYPE FEIGN_STALLS SPINS
// uniforms: first_tile
// bindings: states
#include "scan/compute_tile.glsl"

// Word 0 deals out the tiles in the order that workgroups start. Then each tile has two words,
// each with the stage in its top bits: they belong together if the stages agree, so relaxed
// atomics are enough.
layout(binding = 2) coherent buffer States { uint states[]; };
const uint NOTHING = 0u, OWN_SUM = 1u, WHOLE_PREFIX = 2u;

// A carry is a word and, for floats, its rounding error: a prefix passes through every earlier
// tile, which would be too many roundings for one float.
uvec2 add_carries(uvec2 a, uvec2 b)
{
#if TYPE == TYPE_F32
    vec2 x = uintBitsToFloat(a), y = uintBitsToFloat(b);
    precise float sum = x.x + y.x;
    precise float taken = sum - x.x;
    precise float lost = (x.x - (sum - taken)) + (y.x - taken) + x.y + y.y;
    precise float high = sum + lost;
    precise float low = lost - (high - sum);
    return floatBitsToUint(vec2(high, low));
#else
    return uvec2(a.x + b.x, 0u);
#endif
}

void publish(uint tile, uint stage, uvec2 carry)
{
    atomicExchange(states[2u * tile + 2u], stage << 30 | carry.x >> 2);
    atomicExchange(states[2u * tile + 3u], stage << 30 | (carry.x & 3u) << 28 | carry.y >> 4);
}

uint await(uint tile, out uvec2 carry)
{
    carry = uvec2(0u);
    if (FEIGN_STALLS == 1 && tile % 3u != 0u && tile >= first_tile)
        return NOTHING;
    for (uint spin = 0u; spin < uint(SPINS); spin++) {
        uint a = atomicOr(states[2u * tile + 2u], 0u), b = atomicOr(states[2u * tile + 3u], 0u);
        if (a >> 30 != NOTHING && a >> 30 == b >> 30) {
            carry = uvec2(a << 2 | b >> 28 & 3u, b << 4);
            return a >> 30;
        }
    }
    return NOTHING;
}

shared uint ticket, tiles_left, earlier_tiles;

void main()
{
    bool leads = gl_LocalInvocationIndex == 0u;
    if (leads)
        ticket = atomicAdd(states[0], 1u);
    form_teams();
    uint tile = ticket;
    uvec2 own = uvec2(scan_tile(tile - first_tile), 0u), carry = uvec2(0u);
    if (leads)
        publish(tile, OWN_SUM, own);

    for (uint left = tile;;) {
        if (leads) {
            for (uint stage = OWN_SUM; left > 0u && stage != NOTHING;) {
                uvec2 found;
                stage = await(left - 1u, found);
                carry = add_carries(carry, found);
                left = stage == WHOLE_PREFIX ? 0u : stage == OWN_SUM ? left - 1u : left;
            }
            if (left == 0u)
                publish(tile, WHOLE_PREFIX, add_carries(carry, own));
            tiles_left = left;
            earlier_tiles = carry.x;
        }
        barrier();
        left = tiles_left;
        if (left == 0u)
            break;
        // Tiles of earlier dispatches have finished, so the late one is in this one.
        left--;
        carry = add_carries(carry, uvec2(fold_tile(left - first_tile), 0u));
    }
    store_tile(tile - first_tile, earlier_tiles);
}
