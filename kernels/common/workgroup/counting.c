#include "kernels/common/workgroup/counting.h"

#include "kernels/common/workgroup/tiles.h"

enum {
    // Some drivers silently end a shader's loops after 65,535 iterations.
    MAX_CHUNK = 1 << 14,
    MIN_CHUNK = 1 << 10,
    PASS_WORK = 1 << 28,
    MAX_RUN_LOOPS = 48000,
    MAX_LOCAL_CELLS = 1024,
    LOCAL_STRIDE = 4,
    TABLE_WORDS_PER_ELEMENT = 4, // as many as are worth clearing and summing to use another core
    MAX_TABLE_GROUPS = 64,       // so that the loop that sums their tables stays short too
    MAX_TABLE_WORDS = 1 << 26,
    BATCH_QUADS = 4,       // loads in flight; every choice of the `quads` knob is a multiple
    MIN_WIDE_GROUPS = 512, // several for each compute unit of a large GPU
};

ArrayId count_in_each_cell(const Build *build, Step count_chunk, size_t cells)
{
    size_t n = build->problem->n;
    size_t chunk = CLAMP(PASS_WORK / cells, MIN_CHUNK, MAX_CHUNK);
    PingPong counts = {.shape = {.name = "counts", .words = cells, .group = 1}};
    ArrayId total = add_clear(build, ping_pong_next(build, &counts));
    for (size_t first = 0; first < n; first += chunk) {
        Step step = count_chunk;
        step.kind = STEP_GATHER;
        step.bindings[step.bindings[1].array ? 2 : 1] = (Binding){"earlier", total, .stream = 1};
        step.target = total = ping_pong_next(build, &counts);
        step.work = (uint64_t)cells * MIN(chunk, n - first);
        add_symbol(step.constants, "chunk_first", first);
        add_symbol(step.constants, "chunk_end", MIN(first + chunk, n));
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

ArrayId count_in_shared_memory(const Build *build, Step step, size_t cells)
{
    size_t quad_elements = 4 / step.bindings[0].stream;
    size_t round = BATCH_QUADS * quad_elements * wide_lanes(build);
    // Long tiles flush less often, but a short input must still fill the device.
    size_t rounds = CLAMP(build->problem->n / (round * MIN_WIDE_GROUPS), 1,
                          build_knob(build, "quads") / BATCH_QUADS);
    step.bindings[0].name = "values"; // as compute_counting.glsl knows it
    add_symbol(step.defines, "BATCH", BATCH_QUADS);
    add_symbol(step.defines, "QUAD_ELEMENTS", quad_elements);
    add_symbol(step.constants, "rounds", rounds);
    return count_with_atomics(build, step, rounds * round, cells);
}

// With a spare cell, in an odd number of cache lines, so that tables do not compete for cache sets.
static size_t table_words(size_t cells)
{
    return round_up(cells + 1, 32) + 16;
}

Tables cleared_tables(const Build *build, const char *name, size_t cells, size_t count)
{
    Tables tables = {.cells = cells, .words = table_words(cells), .count = count};
    tables.array = cleared_array(build, name, tables.words * count);
    return tables;
}

Tables private_tables(const Build *build, size_t cells)
{
    const Caps *caps = build->caps;
    size_t group_words = table_words(cells) * serial_width(caps);
    size_t fitting = MIN(caps_view_words(caps, VIEW_WORD_IMAGE), MAX_TABLE_WORDS) / group_words;
    size_t repaid = 1 + build->problem->n / (group_words / TABLE_WORDS_PER_ELEMENT);
    // If even one workgroup's tables are too large, the backend will name the limit.
    size_t groups = CLAMP(MIN(fitting, repaid), 1, MIN(caps->threads, MAX_TABLE_GROUPS));
    return cleared_tables(build, "tables", cells, groups * serial_width(caps));
}

void read_tables(const Build *build, Step step, Tables tables)
{
    step.bindings[0] = (Binding){"values", tables.array, .view = VIEW_QUADS};
    add_symbol(step.constants, "table_words", tables.words);
    add_symbol(step.constants, "table_count", tables.count);
    add_tiles(build, step, tables.cells, 64 * (size_t)serial_lanes(build));
}

ArrayId sum_tables(const Build *build, Tables tables)
{
    if (tables.count == 1)
        return tables.array;
    ArrayId total = scratch_array(build, "cells", tables.cells, 0);
    Step step = {.bindings = {[1] = {"cells", total, .stream = 1}},
                 .shader = "common/workgroup/compute_sum_tables.comp"};
    read_tables(build, step, tables);
    return total;
}

// Completes `step`, so that `groups` workgroups share the input evenly. Returns the elements that
// a workgroup takes.
static size_t deal_runs(const Build *build, Step *step, size_t cells, size_t groups,
                        unsigned quad_loops)
{
    size_t lanes = serial_lanes(build);
    size_t quad_elements = 4 / step->bindings[0].stream;
    size_t loop_limit = MAX_RUN_LOOPS / quad_loops * quad_elements;
    size_t max_run = MIN(loop_limit, caps_view_words(build->caps, VIEW_QUADS) / (2 * lanes)) - 64;
    size_t rounds = div_up(build->problem->n, max_run * lanes * groups);
    // An odd number of cache lines here too.
    size_t run = round_up(div_up(build->problem->n, rounds * lanes * groups), 32) + 16;
    step->bindings[0].name = "values"; // as compute_serial.glsl knows it
    step->bindings[0].view = VIEW_QUADS;
    add_symbol(step->defines, "QUAD_ELEMENTS", quad_elements);
    add_symbol(step->constants, "spare_cell", cells);
    add_symbol(step->constants, "run", run);
    return run * lanes;
}

void fill_private_tables(const Build *build, Step step, Tables tables, unsigned quad_loops)
{
    size_t groups = tables.count / serial_width(build->caps);
    size_t tile = deal_runs(build, &step, tables.cells, groups, quad_loops);
    step.bindings[1] = (Binding){"tables", tables.array, .view = VIEW_WORD_IMAGE};
    add_symbol(step.defines, "LOCAL_CELLS", 0);
    plan_define(build->plan, "STRIDE", 1);
    add_symbol(step.constants, "table_words", tables.words);
    add_tiles_capped(build, step, build->problem->n, tile, groups);
}

ArrayId count_in_local_tables(const Build *build, Step step, size_t table_cells, size_t cells,
                              unsigned quad_loops)
{
    size_t groups = build->problem->n / (16 * table_cells * serial_width(build->caps));
    size_t tile =
        deal_runs(build, &step, table_cells, CLAMP(groups, 1, build->caps->threads), quad_loops);
    add_symbol(step.defines, "LOCAL_CELLS", table_cells <= 256 ? 256 : MAX_LOCAL_CELLS);
    plan_define(build->plan, "STRIDE", LOCAL_STRIDE);
    return count_with_atomics(build, step, tile, cells);
}

ArrayId count_in_private_tables(const Build *build, Step step, size_t cells, unsigned quad_loops)
{
    if (cells <= MAX_LOCAL_CELLS)
        return count_in_local_tables(build, step, cells, cells, quad_loops);
    Tables tables = private_tables(build, cells);
    fill_private_tables(build, step, tables, quad_loops);
    return sum_tables(build, tables);
}
