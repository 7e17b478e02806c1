// Reduce on the CPU: each thread reduces its share, and one folds their results.
//
// Min and max of every type are one search, for the least unsigned key.
#include "kernels/common/cpu/cpu.h"
#include "kernels/reduce/reduce.h"

#define SIGN_BIT 0x80000000u
#define QUIET_NAN 0x7FC00000u
// The NaNs at each end of the floats' order. Taking this from a key wraps the lower to the top.
#define NAN_COUNT 0x007FFFFFu

// The bits to invert for the wanted value to have the least key.
static uint32_t flip_of(const Problem *problem)
{
    return (problem->type == TYPE_U32 ? 0 : SIGN_BIT) ^
           (problem->op == REDUCE_MAX ? UINT32_MAX : 0);
}

// Reverses the order of negative floats; its own inverse.
static inline uint32_t order_float(uint32_t word)
{
    return word ^ (uint32_t)((int32_t)word >> 31) >> 1;
}

SPECIALISED uint32_t key_of(uint32_t word, uint32_t flip, bool floats)
{
    return floats ? (order_float(word) ^ flip) - NAN_COUNT : word ^ flip;
}

SPECIALISED uint32_t min_key(const uint32_t *x, size_t count, uint32_t flip, bool floats)
{
    size_t run = cpu_run_length(count);
    uint32_t key = UINT32_MAX;
    // Clang vectorises this only if `key` is updated once a turn.
#pragma omp simd reduction(min : key)
    for (size_t i = 0; i < run; i++) {
        uint32_t a = key_of(x[i], flip, floats), b = key_of(x[run + i], flip, floats);
        uint32_t c = key_of(x[2 * run + i], flip, floats), d = key_of(x[3 * run + i], flip, floats);
        uint32_t least = MIN(MIN(a, b), MIN(c, d));
        key = MIN(key, least);
    }
    for (size_t i = CPU_RUNS * run; i < count; i++)
        key = MIN(key, key_of(x[i], flip, floats));
    return key;
}

static uint32_t word_of_key(const Problem *problem, uint32_t key)
{
    if (problem->type != TYPE_F32)
        return key ^ flip_of(problem);
    if (key > UINT32_MAX - 2 * NAN_COUNT)
        return QUIET_NAN;
    uint32_t word = order_float((key + NAN_COUNT) ^ flip_of(problem));
    return word == SIGN_BIT ? 0 : word;
}

VECTORISED static void search_share(const CpuShare *share)
{
    uint32_t flip = flip_of(share->problem);
    const uint32_t *x = share->arrays[0] + share->begin;
    size_t count = share->end - share->begin;
    share->arrays[1][share->index] = share->problem->type == TYPE_F32
                                         ? min_key(x, count, flip, true)
                                         : min_key(x, count, flip, false);
}

static void fold_keys(const CpuShare *share)
{
    uint32_t key = min_key(share->arrays[0], share->end, 0, false);
    share->arrays[1][0] = word_of_key(share->problem, key);
}

static void fold_totals(const CpuShare *share)
{
    share->arrays[1][0] =
        cpu_sum_totals(share->problem->type, share->arrays[0], (unsigned)share->end);
}

void reduce_plan_cpu(const Build *build)
{
    size_t n = build->problem->n;
    bool sums = build->problem->op == REDUCE_SUM;
    unsigned shares = cpu_shares(build->caps, n);
    ArrayId x = input_array(build, "x", 0, n, 0), out = cpu_output(build, 1);
    ArrayId results =
        sums ? cpu_add_totals(build, x, shares) : scratch_array(build, "keys", shares, 0);
    if (!sums)
        CPU_ADD_PASS(build, .function = search_share, .arrays = {x, results}, .extent = n,
                     .shares = shares);
    CPU_ADD_PASS(build, .function = sums ? fold_totals : fold_keys, .arrays = {results, out},
                 .extent = shares, .shares = 1);
}
