// Primes on the CPU: a vector loop tries a batch of primes on a block of numbers. Those still
// undecided then close ranks, so that no lane idles while its neighbour goes on to a large root.
#include "kernels/common/cpu/cpu.h"
#include "kernels/map/primes/primes.h"

enum { COMPOSITE, PRIME, UNDECIDED };

VECTORISED static void try_batch(const PrimeRow *restrict rows, const uint32_t *restrict numbers,
                                 uint32_t *restrict states, size_t count)
{
#pragma omp simd
    for (size_t i = 0; i < count; i++) {
        uint32_t x = numbers[i];
        uint32_t has_factor = (x < 2) | (~x & (x > 2));
#pragma GCC unroll 16
        for (size_t k = 0; k < PRIME_BATCH; k++)
            has_factor |= (x * rows[k].inverse <= rows[k].quotient) & (rows[k].square <= x);
        states[i] = (has_factor - 1) & (x < rows[PRIME_BATCH - 1].square ? PRIME : UNDECIDED);
    }
}

static void try_block(const PrimeRow *rows, const uint32_t *x, uint32_t *flags, size_t count)
{
    _Alignas(64) uint32_t numbers[CPU_BLOCK] = {0}, places[CPU_BLOCK] = {0}, states[CPU_BLOCK];
    try_batch(rows, x, flags, count);
    size_t left = 0;
    for (uint32_t i = 0; i < count; i++) {
        numbers[left] = x[i];
        places[left] = i;
        left += flags[i] == UNDECIDED;
    }
    while (left > 0) {
        rows += PRIME_BATCH;
        // Spare lanes cost less than a scalar tail.
        try_batch(rows, numbers, states, round_up(left, CPU_LINE));
        size_t tried = left;
        left = 0;
        for (size_t i = 0; i < tried; i++) {
            flags[places[i]] = states[i];
            numbers[left] = numbers[i];
            places[left] = places[i];
            left += states[i] == UNDECIDED;
        }
    }
}

static void try_share(const CpuShare *share)
{
    for (size_t i = share->begin; i < share->end; i += CPU_BLOCK)
        try_block((const PrimeRow *)share->arrays[2], share->arrays[0] + i, share->arrays[1] + i,
                  MIN(CPU_BLOCK, share->end - i));
}

void primes_plan_cpu(const Build *build)
{
    size_t n = build->problem->n;
    ArrayId x = input_array(build, "x", 0, n, 0), flags = cpu_output(build, n);
    // A number costs many times what a streamed element does.
    CPU_ADD_PASS(build, .function = try_share, .arrays = {x, flags, primes_table(build)},
                 .extent = n, .shares = cpu_shares(build->caps, 8 * n));
}
