#include "kernels/common/sort/sorting.h"

enum { RUN_PER_CELL = 8, MIN_RUN = 4096, ROWS_PER_PASS = 64 };

SortedRuns sort_runs(const Build *build, Step make_keys, size_t cells)
{
    size_t n = build->problem->n;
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

    for (; sorted.run < MIN(sorted.count, MAX(RUN_PER_CELL * cells, MIN_RUN)); sorted.run *= 2) {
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

ArrayId search_runs(const Build *build, SortedRuns sorted, Step search, size_t quads)
{
    search.kind = STEP_GATHER;
    search.target = scratch_array(build, "answers", 4 * quads * sorted.runs, 4);
    search.bindings[0] = (Binding){"sorted", sorted.keys};
    search.work = 128 * (uint64_t)quads * sorted.runs;
    add_symbol(search.constants, "count", sorted.count);
    add_symbol(search.constants, "run", sorted.run);
    add_symbol(search.constants, "queries", quads);
    return sum_columns(build, plan_add(build->plan, &search), sorted.runs, quads);
}

ArrayId count_sorted(const Build *build, SortedRuns sorted, size_t cells)
{
    return search_runs(build, sorted, (Step){.shader = "common/sort/gles_count_sorted.glsl"},
                       div_up(cells, 4));
}

ArrayId sum_columns(const Build *build, ArrayId table, size_t rows, size_t quads)
{
    for (; rows > 1; rows = div_up(rows, ROWS_PER_PASS)) {
        ArrayId sums = scratch_array(build, "sums", 4 * quads * div_up(rows, ROWS_PER_PASS), 4);
        table = PLAN_ADD(
            build->plan, .kind = STEP_GATHER, .target = sums, .bindings = {{"table", table}},
            .shader = "common/sort/gles_sum_columns.glsl", .defines = {{"ROWS", ROWS_PER_PASS}},
            .constants = {{"rows", (uint32_t)rows}, {"quads", (uint32_t)quads}});
    }
    return table;
}
