// Reduce on the CPU: each thread reduces its share, and one folds their results.
//
// Min and max of every type are one search, for the least unsigned key.
#include "kernels/common/cpu/cpu.h"
#include "kernels/reduce/reduce.h"

#define SIGN_BIT 0x80000000u
#define QUIET_NAN 0x7FC00000u
// The NaNs at each end of the floats' order. Taking this from a key wraps the lower to the top.
#define NAN_COUNT 0x007FFFFFu

typedef struct {
    ElementType type;
    uint32_t flip; // the bits to invert for the wanted value to have the least key
} Reduction;

// Reverses the order of negative floats; its own inverse.
static inline uint32_t order_float(uint32_t word)
{
    return word ^ (uint32_t)((int32_t)word >> 31) >> 1;
}

SPECIALISED uint32_t min_with_word(uint32_t key, uint32_t word, uint32_t flip, bool floats)
{
    uint32_t other = floats ? (order_float(word) ^ flip) - NAN_COUNT : word ^ flip;
    return MIN(key, other);
}

SPECIALISED uint32_t min_key(const uint32_t *x, size_t count, uint32_t flip, bool floats)
{
    size_t run = cpu_run_length(count);
    uint32_t key = UINT32_MAX;
#pragma omp simd reduction(min : key)
    for (size_t i = 0; i < run; i++) {
        key = min_with_word(key, x[i], flip, floats);
        key = min_with_word(key, x[run + i], flip, floats);
        key = min_with_word(key, x[2 * run + i], flip, floats);
        key = min_with_word(key, x[3 * run + i], flip, floats);
    }
    for (size_t i = CPU_RUNS * run; i < count; i++)
        key = min_with_word(key, x[i], flip, floats);
    return key;
}

static uint32_t word_of_key(const Reduction *reduction, uint32_t key)
{
    if (reduction->type != TYPE_F32)
        return key ^ reduction->flip;
    if (key > UINT32_MAX - 2 * NAN_COUNT)
        return QUIET_NAN;
    uint32_t word = order_float((key + NAN_COUNT) ^ reduction->flip);
    return word == SIGN_BIT ? 0 : word;
}

VECTORISED static void search_share(const CpuShare *share)
{
    const Reduction *reduction = share->context;
    const uint32_t *x = share->arrays[0] + share->begin;
    size_t count = share->end - share->begin;
    share->arrays[1][share->index] = reduction->type == TYPE_F32
                                         ? min_key(x, count, reduction->flip, true)
                                         : min_key(x, count, reduction->flip, false);
}

static void fold_keys(const CpuShare *share)
{
    uint32_t key = min_key(share->arrays[0], share->end, 0, false);
    share->arrays[1][0] = word_of_key(share->context, key);
}

static void fold_totals(const CpuShare *share)
{
    const Reduction *reduction = share->context;
    share->arrays[1][0] = cpu_sum_totals(reduction->type, share->arrays[0], (unsigned)share->end);
}

void reduce_plan_cpu(const Build *build)
{
    const Problem *problem = build->problem;
    Plan *plan = build->plan;
    uint32_t flip = problem->type == TYPE_U32 ? 0 : SIGN_BIT;
    Reduction reduction = {.type = problem->type, .flip = problem->op == REDUCE_MAX ? ~flip : flip};
    const Reduction *kept = plan_keep(plan, &reduction, sizeof reduction);
    unsigned shares = cpu_shares(build->caps, problem->n);
    ArrayId x = cpu_input(plan, 0, problem->n), out = cpu_output(plan, 1);

    if (problem->op == REDUCE_SUM) {
        ArrayId totals = cpu_add_totals(plan, problem, x, shares);
        CPU_ADD_PASS(plan, .function = fold_totals, .arrays = {totals, out}, .extent = shares,
                     .shares = 1, .context = kept);
    } else {
        ArrayId keys = PLAN_ARRAY(plan, .name = "keys", .words = shares);
        CPU_ADD_PASS(plan, .function = search_share, .arrays = {x, keys}, .extent = problem->n,
                     .shares = shares, .context = kept);
        CPU_ADD_PASS(plan, .function = fold_keys, .arrays = {keys, out}, .extent = shares,
                     .shares = 1, .context = kept);
    }
}
