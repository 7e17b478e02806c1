// Adds into cells through a cache in shared memory. The first cell to ask for a slot keeps it for
// the workgroup's life; others go straight to global atomics. Crowded cells nearly always win a
// slot, so each costs one global atomic a workgroup, however many elements land on it. Scattered
// cells seldom hit, so an invocation whose hits do not pay for its misses stops asking.
// defines:  LANES
// bindings: cells

layout(local_size_x = LANES) in;
layout(binding = 1) buffer Cells { uint cells[]; };

// 8 KiB: twice that halves the waves in flight on AMD and Adreno.
const uint SLOT_BITS = 10u, SLOTS = 1u << SLOT_BITS, FREE = ~0u;
shared uint owners[SLOTS], pending[SLOTS];

const uint MISSES_PER_HIT = 4u;
uint misses_left = 3u * MISSES_PER_HIT;

void open_cache()
{
    for (uint slot = gl_LocalInvocationIndex; slot < SLOTS; slot += uint(LANES)) {
        owners[slot] = FREE;
        pending[slot] = 0u;
    }
    barrier();
}

void add(uint cell, uint weight)
{
    uint slot = cell * 0x9E3779B1u >> (32u - SLOT_BITS);
    uint owner = ~cell;
    if (misses_left > 0u) {
        owner = atomicCompSwap(owners[slot], FREE, cell);
        misses_left += owner == cell ? MISSES_PER_HIT : 0u;
#ifdef WEAK_COMPARE_SWAP
        owner = owner == FREE ? owners[slot] : owner;
#else
        owner = owner == FREE ? cell : owner;
#endif
        misses_left -= uint(owner != cell);
    }
    if (owner == cell)
        atomicAdd(pending[slot], weight);
    else
        atomicAdd(cells[cell], weight);
}

void flush_cache()
{
    barrier();
    for (uint slot = gl_LocalInvocationIndex; slot < SLOTS; slot += uint(LANES))
        if (pending[slot] != 0u)
            atomicAdd(cells[owners[slot]], pending[slot]);
}
