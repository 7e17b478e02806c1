#include "kernels/common/sort/sorting.h"

enum { RUN_PER_CELL = 8, MIN_RUN = 4096, ROWS_PER_PASS = 64, MAX_POSITION_BITS = 24 };

static size_t run_for(size_t cells)
{
    return MAX(RUN_PER_CELL * cells, MIN_RUN);
}

static SortedRuns sort_until(const Build *build, Step make_keys, size_t n, size_t run)
{
    // Merging 32 keys at a time takes so many of a GPU's registers that few waves fit.
    unsigned group = MIN(group_knob(build), build->caps->software ? 32 : 16);
    SortedRuns sorted = {.count = round_up(n, group), .run = group};
    PingPong keys = {.shape = {.name = "keys", .words = sorted.count, .group = group}};

    make_keys.kind = STEP_GATHER;
    make_keys.target = scratch_array(build, "unsorted", n, 4);
    plan_add(build->plan, &make_keys);
    sorted.keys = ping_pong_next(build, &keys);
    PLAN_ADD(build->plan, .kind = STEP_GATHER, .target = sorted.keys,
             .bindings = {{"unsorted", make_keys.target, .stream = group}},
             .shader = "common/sort/gles_sort_first.glsl", .defines = {{"QUADS", group / 4}},
             .constants = {{"count", (uint32_t)n}});

    for (; sorted.run < MIN(sorted.count, run); sorted.run *= 2) {
        ArrayId runs = sorted.keys;
        sorted.keys = ping_pong_next(build, &keys);
        PLAN_ADD(build->plan, .kind = STEP_GATHER, .target = sorted.keys,
                 .bindings = {{"runs", runs}}, .shader = "common/sort/gles_sort_merge.glsl",
                 .defines = {{"QUADS", group / 4}},
                 .constants = {{"count", (uint32_t)sorted.count}, {"run", (uint32_t)sorted.run}},
                 .work = 8 * (uint64_t)sorted.count);
    }
    sorted.runs = div_up(sorted.count, sorted.run);
    return sorted;
}

SortedRuns sort_runs(const Build *build, Step make_keys, size_t n, size_t cells)
{
    return sort_until(build, make_keys, n, run_for(cells));
}

static ArrayId permute(const Build *build, SortedRuns order, ArrayId words, size_t n)
{
    const char *name = plan_array_at(build->plan, words)->name;
    return PLAN_ADD(
        build->plan, .kind = STEP_GATHER, .target = scratch_array(build, name, order.count, 4),
        .bindings = {{"order", order.keys, .stream = 4}, {"words", words}},
        .shader = "common/sort/gles_permute.glsl", .constants = {{"count", (uint32_t)n}});
}

// A key shares a word with its position in a run. If that leaves room only for runs shorter than
// the cells, the key is sorted as two digits, the low one first.
SortedRuns sort_pairs(const Build *build, ArrayId keys, ArrayId *values, size_t n, size_t cells)
{
    unsigned key_bits = g_bit_storage(cells - 1);
    bool is_one_digit = key_bits + g_bit_storage(MIN(n, cells) - 1) <= 32;
    unsigned digit_bits = is_one_digit ? key_bits : (key_bits + 1) / 2;
    unsigned position_bits = MIN(32 - digit_bits, MAX_POSITION_BITS);
    plan_constant(build->plan, "position_bits", position_bits);
    SortedRuns sorted = {0};
    for (unsigned shift = 0; shift < key_bits; shift += digit_bits) {
        Step digits = {
            .bindings = {{"keys", keys, .stream = 4}},
            .shader = "common/sort/gles_digit_keys.glsl",
            .constants = {{"digit_shift", shift}, {"digit_mask", (1U << digit_bits) - 1}}};
        sorted = sort_until(build, digits, n, MIN(run_for(cells), (size_t)1 << position_bits));
        *values = permute(build, sorted, *values, n);
        sorted.keys = keys = permute(build, sorted, keys, n);
    }
    return sorted;
}

ArrayId search_runs(const Build *build, SortedRuns sorted, Step search, size_t quads,
                    ElementType type)
{
    if ((uint64_t)quads * sorted.runs > MAX_ELEMENTS) {
        plan_lacks(build->plan, "the cells of %zu sorted runs would be over 4 GiB", sorted.runs);
        return sorted.keys;
    }
    search.kind = STEP_GATHER;
    search.target = scratch_array(build, "answers", 4 * quads * sorted.runs, 4);
    search.bindings[0] = (Binding){"sorted", sorted.keys};
    search.work = 128 * (uint64_t)quads * sorted.runs;
    add_symbol(search.constants, "count", sorted.count);
    add_symbol(search.constants, "run", sorted.run);
    add_symbol(search.constants, "queries", quads);
    return sum_columns(build, plan_add(build->plan, &search), sorted.runs, quads, type);
}

ArrayId count_sorted(const Build *build, SortedRuns sorted, size_t cells)
{
    return search_runs(build, sorted, (Step){.shader = "common/sort/gles_count_sorted.glsl"},
                       div_up(cells, 4), TYPE_U32);
}

ArrayId sum_columns(const Build *build, ArrayId table, size_t rows, size_t quads, ElementType type)
{
    for (; rows > 1; rows = div_up(rows, ROWS_PER_PASS)) {
        ArrayId sums = scratch_array(build, "sums", 4 * quads * div_up(rows, ROWS_PER_PASS), 4);
        table =
            PLAN_ADD(build->plan, .kind = STEP_GATHER, .target = sums,
                     .bindings = {{"table", table}}, .shader = "common/sort/gles_sum_columns.glsl",
                     .defines = {{"ROWS", ROWS_PER_PASS}, {"REAL", type == TYPE_F32}},
                     .constants = {{"rows", (uint32_t)rows}, {"quads", (uint32_t)quads}});
    }
    return table;
}
