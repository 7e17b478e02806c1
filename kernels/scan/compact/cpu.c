// Compaction on the CPU: each thread counts what its share keeps, and then places that after what
// the shares before it keep. A vector loop finds the flags of a block, and a scalar loop that does
// not branch on them moves the values.
#include "kernels/common/cpu/cpu.h"
#include "kernels/scan/compact/compact.h"

// A float above zero is a word from 1 up to that of infinity.
SPECIALISED uint32_t keeps(uint32_t word, bool floats)
{
    return floats ? word - 1 < 0x7F800000U : word & 1;
}

SPECIALISED uint32_t count_kept(const uint32_t *x, size_t count, bool floats)
{
    uint32_t kept = 0;
#pragma omp simd reduction(+ : kept)
    for (size_t i = 0; i < count; i++)
        kept += keeps(x[i], floats);
    return kept;
}

VECTORISED static void count_share(const CpuShare *share)
{
    const uint32_t *x = share->arrays[0] + share->begin;
    size_t count = share->end - share->begin;
    share->arrays[1][share->index] =
        share->problem->type == TYPE_F32 ? count_kept(x, count, true) : count_kept(x, count, false);
}

// A value that is not kept is stored too, and then overwritten. That happens in a block of our own,
// since the last of them would land in the next thread's part.
SPECIALISED size_t place_block(const uint32_t *x, uint32_t *out, size_t count, bool floats)
{
    _Alignas(64) uint32_t flags[CPU_BLOCK], block[CPU_BLOCK];
#pragma omp simd
    for (size_t i = 0; i < count; i++)
        flags[i] = keeps(x[i], floats);
    size_t kept = 0;
#pragma GCC unroll 8
    for (size_t i = 0; i < count; i++) {
        block[kept] = x[i];
        kept += flags[i];
    }
    memcpy(out, block, kept * sizeof *out);
    return kept;
}

VECTORISED static void place_share(const CpuShare *share)
{
    const uint32_t *x = share->arrays[0];
    uint32_t *out = share->arrays[1];
    size_t kept = 0;
    for (unsigned before = 0; before < share->index; before++)
        kept += share->arrays[2][before];
    size_t dropped_before = share->begin - kept;
    for (size_t i = share->begin; i < share->end; i += CPU_BLOCK) {
        size_t count = MIN(CPU_BLOCK, share->end - i);
        kept += share->problem->type == TYPE_F32 ? place_block(x + i, out + kept, count, true)
                                                 : place_block(x + i, out + kept, count, false);
    }
    // Each value that is dropped stands for one zero, counting back from the end.
    size_t dropped = share->end - kept;
    memset(out + share->problem->n - dropped, 0, (dropped - dropped_before) * sizeof *out);
}

void compact_plan_cpu(const Build *build)
{
    size_t n = build->problem->n;
    unsigned shares = cpu_shares(build->caps, n);
    ArrayId x = input_array(build, "x", 0, n, 0), out = cpu_output(build, n);
    ArrayId counts = shares > 1 ? scratch_array(build, "counts", shares, 0) : 0;
    if (counts)
        CPU_ADD_PASS(build, .function = count_share, .arrays = {x, counts}, .extent = n,
                     .shares = shares);
    CPU_ADD_PASS(build, .function = place_share, .arrays = {x, out, counts}, .extent = n,
                 .shares = shares);
}
