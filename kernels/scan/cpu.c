// Scan on the CPU: each thread sums its share, then scans it on from the total of those before.
//
// Four values are scanned in a register by two shifted additions; wider shifts would cross the
// 128-bit halves of a vector, which is slow. Floats restart from 0 in each block and the carry
// between blocks is a double, which bounds the rounding.
#include "kernels/common/cpu/cpu.h"
#include "kernels/scan/scan.h"

typedef uint32_t Quad __attribute__((vector_size(16), may_alias));
typedef float FloatQuad __attribute__((vector_size(16)));

SPECIALISED Quad add(Quad a, Quad b, bool floats)
{
    if (floats)
        return (Quad)((FloatQuad)a + (FloatQuad)b);
    return a + b;
}

SPECIALISED Quad shift_by_one(Quad quad)
{
    return __builtin_shufflevector((Quad){0}, quad, 3, 4, 5, 6);
}

SPECIALISED Quad scan_quad(Quad quad, bool floats)
{
    Quad pairs = add(quad, shift_by_one(quad), floats);
    return add(pairs, __builtin_shufflevector((Quad){0}, pairs, 2, 3, 4, 5), floats);
}

// Returns the block's own total. `in` may be `out`.
SPECIALISED uint32_t scan_quads(const Quad *in, Quad *out, uint32_t carry, bool floats,
                                bool exclusive)
{
    Quad carries = {carry, carry, carry, carry}, total = {0};
#pragma GCC unroll 4
    for (size_t i = 0; i < CPU_BLOCK / 4; i++) {
        Quad sums = scan_quad(in[i], floats);
        out[i] = add(exclusive ? shift_by_one(sums) : sums, add(carries, total, floats), floats);
        total = add(total, __builtin_shufflevector(sums, sums, 3, 3, 3, 3), floats);
    }
    return total[0];
}

// Returns the next block's carry. A double holds a u32 exactly as well.
VECTORISED static double scan_block(const Problem *scan, const uint32_t *x, uint32_t *prefixes,
                                    double carry)
{
    const Quad *in = (const Quad *)x;
    Quad *out = (Quad *)prefixes;
    bool exclusive = scan->op == SCAN_EXCLUSIVE;
    if (scan->type == TYPE_F32) {
        uint32_t word = float_to_word((float)carry);
        return carry + (double)word_to_float(exclusive ? scan_quads(in, out, word, true, true)
                                                       : scan_quads(in, out, word, true, false));
    }
    uint32_t word = (uint32_t)carry;
    return word + (exclusive ? scan_quads(in, out, word, false, true)
                             : scan_quads(in, out, word, false, false));
}

static void scan_share(const CpuShare *share)
{
    const Problem *scan = share->problem;
    const uint32_t *x = share->arrays[0];
    uint32_t *out = share->arrays[1];
    uint32_t before = cpu_sum_totals(scan->type, share->arrays[2], share->index);
    double carry = scan->type == TYPE_F32 ? (double)word_to_float(before) : before;

    _Alignas(64) uint32_t block[CPU_BLOCK];
    size_t i = share->begin;
    for (; i + CPU_BLOCK <= share->end; i += CPU_BLOCK) {
        carry = scan_block(scan, x + i, share->streams ? block : out + i, carry);
        if (share->streams)
            cpu_stream(out + i, block, CPU_BLOCK);
    }
    if (share->streams)
        cpu_finish_streams();
    if (i < share->end) {
        size_t bytes = (share->end - i) * sizeof *x;
        memset(block, 0, sizeof block);
        memcpy(block, x + i, bytes);
        scan_block(scan, block, block, carry);
        memcpy(out + i, block, bytes);
    }
}

void scan_plan_cpu(const Build *build)
{
    size_t n = build->problem->n;
    unsigned shares = cpu_shares(build->caps, n);
    ArrayId x = input_array(build, "x", 0, n, 0), out = cpu_output(build, n);
    ArrayId totals = shares > 1 ? cpu_add_totals(build, x, shares) : 0;
    CPU_ADD_PASS(build, .function = scan_share, .arrays = {x, out, totals}, .extent = n,
                 .shares = shares, .streams = cpu_outgrows_cache(2 * n));
}
