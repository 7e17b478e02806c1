// Adds into cells through a cache in shared memory. The first cell to ask for a slot keeps it for
// the workgroup's life; others go straight to global atomics. Crowded cells nearly always win a
// slot, so each costs one global atomic a workgroup, however many elements land on it.
// defines:  LANES
// bindings: cells

layout(local_size_x = LANES) in;
layout(binding = 1) buffer Cells { uint cells[]; };

const uint SLOT_BITS = 11u, SLOTS = 1u << SLOT_BITS, FREE = ~0u;
shared uint owners[SLOTS], pending[SLOTS];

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
    uint owner = atomicCompSwap(owners[slot], FREE, cell);
    if (owner == FREE || owner == cell)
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
