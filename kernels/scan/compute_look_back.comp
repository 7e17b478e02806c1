// For real GPUs, a scan in one pass that moves no more than a copy does. A workgroup scans its
// tile, publishes the tile's sum, and walks back over its predecessors' sums, a team's width at a
// time, until it meets one that has published a whole prefix. Vulkan does not promise that a
// predecessor ever runs, so after SPINS tries the workgroup sums that tile itself and walks on.
// FEIGN_STALLS forces that, and holds most prefixes back so that the walks are long.
// defines:  TYPE FEIGN_STALLS QUADS LANES SPINS
// uniforms: first_tile
// bindings: states
#include "scan/compute_tile.glsl"

// Word 0 deals out the tiles in the order that workgroups start. Then each tile has two words,
// each with the stage in its top bits: they belong together if the stages agree, so relaxed
// atomics are enough.
layout(binding = 2) coherent volatile buffer States { uint states[]; };
const uint NOTHING = 0u, OWN_SUM = 1u, WHOLE_PREFIX = 2u;

// GLSL ES has no atomic load or store, only volatile ones. A stale word would just count as late.
#ifdef GL_ES
#define load_state(at) states[at]
#define store_state(at, word) states[at] = (word)
#else
#extension GL_KHR_memory_scope_semantics : require
#define RELAXED gl_ScopeDevice, gl_StorageSemanticsNone, gl_SemanticsRelaxed
#define load_state(at) atomicLoad(states[at], RELAXED)
#define store_state(at, word) atomicStore(states[at], word, RELAXED)
#endif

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
    store_state(2u * tile + 2u, stage << 30 | carry.x >> 2);
    store_state(2u * tile + 3u, stage << 30 | (carry.x & 3u) << 28 | carry.y >> 4);
}

// Returns the stage that a tile has published.
uint peek(uint tile, out uvec2 carry)
{
    uint a = load_state(2u * tile + 2u), b = load_state(2u * tile + 3u);
    carry = uvec2(a << 2 | b >> 28 & 3u, b << 4);
    bool feigns = FEIGN_STALLS == 1 && (tile + 15u) % 16u < 2u && tile >= first_tile;
    return a >> 30 == b >> 30 && !feigns ? a >> 30 : NOTHING;
}

// Each member of a team looks at one of the last tiles of the `left` that are not yet in `carry`.
// Adds them as far as the first that is late or has a prefix, and returns how many are left then.
uint take_window(uint left, inout uvec2 carry)
{
    uvec2 found;
    uint stage = peek(left - min(rank + 1u, left), found);
    stage = rank < left ? stage : NOTHING;
    uint stop = team_min(stage == OWN_SUM ? team_size : rank);
    // A tile's own sum passes through one window only, so that may round. A prefix may not.
    carry = add_carries(carry, uvec2(team_fold(rank < stop ? found.x : 0u), 0u));
    bool has_prefix = rank == stop && stage == WHOLE_PREFIX;
    if (team_min(uint(!has_prefix)) != 0u)
        return left - stop;
    found = has_prefix ? found : uvec2(~0u);
    carry = add_carries(carry, uvec2(team_min(found.x), team_min(found.y)));
    return 0u;
}

// One quad at a time, since this is rare and the workgroup's own tile fills the registers.
uint sum_late_tile(uint tile)
{
    uint first = tile * uint(QUADS * LANES) + gl_LocalInvocationIndex, total = 0u;
    for (uint q = first; q < first + uint(QUADS * LANES); q += uint(LANES))
        total = combine(total, combine_all(load_quad(q)));
    return across_teams(team_fold(total)).y;
}

// The prefix tells WGSL that all read the same value, so that barriers may depend on it.
shared uint ticket, uniform_tiles_left, earlier_tiles;

void main()
{
    if (gl_LocalInvocationIndex == 0u)
        ticket = atomicAdd(states[0], 1u);
    form_teams();
    // Compiling is timed on arrays that nothing has written, where a ticket may be anything.
    uint tile = first_tile + min(ticket - first_tile, gl_NumWorkGroups.x - 1u);
    uvec2 own = uvec2(scan_tile(tile - first_tile), 0u), carry = uvec2(0u);
    bool leads = team == 0u && rank == 0u;
    if (leads)
        publish(tile, OWN_SUM, own);

    for (uint left = tile;;) {
        if (team == 0u) {
            for (uint spins = 0u; left > 0u && spins < uint(SPINS);) {
                uint before = left;
                left = take_window(left, carry);
                spins = left == before ? spins + 1u : 0u;
            }
        }
        if (leads) {
            if (left == 0u && (FEIGN_STALLS == 0 || tile % 23u == 22u))
                publish(tile, WHOLE_PREFIX, add_carries(carry, own));
            uniform_tiles_left = left;
            earlier_tiles = carry.x;
        }
        barrier();
        left = uniform_tiles_left;
        if (left == 0u)
            break;
        // Tiles of earlier dispatches have finished, so the late one is in this one.
        left--;
        carry = add_carries(carry, uvec2(sum_late_tile(left - first_tile), 0u));
    }
    store_tile(tile - first_tile, earlier_tiles);
}
