#include "kernels/common/counting.h"

#include "kernels/common/tiles.h"

enum {
    // Some drivers silently end a shader's loops after 65,535 iterations.
    MAX_CHUNK = 1 << 14,
    MIN_CHUNK = 1 << 10,
    PASS_WORK = 1 << 28,
    MAX_RUN = 1 << 15,
    MAX_LOCAL_CELLS = 1024,
    MAX_TABLE_WORDS = 1 << 26,
};

ArrayId count_in_each_cell(const Build *build, Step count_chunk, size_t cells)
{
    size_t n = build->problem->n;
    size_t chunk = CLAMP(PASS_WORK / cells, MIN_CHUNK, MAX_CHUNK);
    PingPong counts = {{"counts", .words = cells, 1}};
    ArrayId total = ping_pong_next(build, &counts);
    plan_add(build->plan, &(Step){STEP_CLEAR, total});
    for (size_t first = 0; first < n; first += chunk) {
        Step step = count_chunk;
        step.kind = STEP_GATHER;
        step.bindings[step.bindings[1].array ? 2 : 1] = (Binding){"earlier", total, 1};
        step.target = total = ping_pong_next(build, &counts);
        step.work = cells * MIN(chunk, n - first);
        add_symbol(step.constants, "first", first);
        add_symbol(step.constants, "end", MIN(first + chunk, n));
        plan_add(build->plan, &step);
    }
    return total;
}

ArrayId count_with_atomics(const Build *build, Step step, size_t tile, size_t cells)
{
    step.bindings[1] = (Binding){"cells", cleared_array(build, "cells", cells)};
    add_tiles(build, step, build->problem->n, tile);
    return step.bindings[1].array;
}

// An odd number of cache lines, so that the lanes' tables do not compete for the same sets.
static size_t table_words(size_t cells)
{
    return round_up(cells + 1, 32) + 16;
}

// The workgroups whose tables fit in one view; one a thread at most.
static size_t table_groups(const Caps *caps, size_t cells)
{
    size_t room = MIN(caps_view_words(caps, VIEW_WORDS), MAX_TABLE_WORDS);
    return MIN(room / (table_words(cells) * serial_width(caps)), caps->threads);
}

bool private_tables_pay(const Problem *problem, const Caps *caps, size_t cells)
{
    size_t words = table_words(cells) * serial_width(caps) * table_groups(caps, cells);
    return cells <= MAX_LOCAL_CELLS || (words > 0 && words <= 4 * problem->n);
}

// The elements an invocation takes, if `groups` workgroups are to share the input.
static size_t run_length(const Build *build, size_t groups)
{
    size_t lanes = serial_width(build->caps);
    size_t most = MIN(MAX_RUN, caps_view_words(build->caps, VIEW_QUADS) / (2 * lanes));
    // Not a power of two where it can be helped, to keep the lanes on different cache sets.
    return MIN(round_up(div_up(build->problem->n, lanes * groups), 32) + 16, most - 16);
}

ArrayId count_in_private_tables(const Build *build, Step step, size_t cells)
{
    size_t n = build->problem->n;
    size_t lanes = serial_lanes(build);
    step.bindings[0].view = VIEW_QUADS;
    add_symbol(step.defines, "QUAD_ELEMENTS", 4 / step.bindings[0].stream);
    add_symbol(step.constants, "spare_cell", cells);
    if (cells <= MAX_LOCAL_CELLS) {
        size_t run = run_length(build, CLAMP(n / (16 * lanes * cells), 1, build->caps->threads));
        add_symbol(step.defines, "LOCAL_CELLS", cells <= 256 ? 256 : MAX_LOCAL_CELLS);
        add_symbol(step.constants, "run", run);
        return count_with_atomics(build, step, run * lanes, cells);
    }

    // If even one workgroup's tables are too large, the backend will name the limit.
    size_t groups = MAX(table_groups(build->caps, cells), 1);
    size_t run = run_length(build, groups);
    groups = MIN(groups, div_up(n, run * lanes));
    ArrayId tables = cleared_array(build, "tables", table_words(cells) * lanes * groups);
    step.bindings[1] = (Binding){"tables", tables, .view = VIEW_WORDS};
    add_symbol(step.defines, "LOCAL_CELLS", 0);
    add_symbol(step.constants, "table_words", table_words(cells));
    add_symbol(step.constants, "run", run);
    add_tiles_capped(build, step, n, run * lanes, groups);

    ArrayId total = scratch_array(build, "cells", cells, 0);
    add_tiles(build,
              (Step){.bindings = {{"values", tables, .view = VIEW_QUADS}, {"cells", total, 1}},
                     .shader = "common/vulkan_sum_tables.comp",
                     .constants = {{"table_words", (uint32_t)table_words(cells)},
                                   {"table_count", (uint32_t)(lanes * groups)}}},
              cells, 64 * lanes);
    return total;
}
