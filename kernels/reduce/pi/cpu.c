// Pi on the CPU: each thread counts its darts in a vector loop, and the sum does the rest.
#include "kernels/common/cpu/hash.h"
#include "kernels/reduce/pi/pi.h"

// A dart misses exactly when the sum of its coordinates' squares wraps.
VECTORISED static void count_hits(const CpuShare *share)
{
    uint32_t first = share->arrays[0][0] + (uint32_t)share->begin;
    uint32_t count = (uint32_t)(share->end - share->begin), hits = 0;
#pragma omp simd reduction(+ : hits)
    for (uint32_t i = 0; i < count; i++) {
        uint32_t dart = mix_bits(first + i), x = dart & 0xFFFF, y = dart >> 16;
        hits += x * x <= ~(y * y);
    }
    share->arrays[1][share->index] = hits;
}

void pi_plan_cpu(const Build *build)
{
    size_t n = build->problem->n;
    unsigned shares = cpu_shares(build->caps, n);
    ArrayId key = input_array(build, "key", 0, 1, 0),
            hits = scratch_array(build, "hits", shares, 0);
    CPU_ADD_PASS(build, .function = count_hits, .arrays = {key, hits}, .extent = n,
                 .shares = shares);
    build_part(build, &reduce_sum_op, (Problem){.type = TYPE_U32, .n = shares}, hits);
}
