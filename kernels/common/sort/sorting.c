#include "kernels/common/sort/sorting.h"

#include "kernels/common/blend/blending.h"

enum { RUN_PER_CELL = 8, MIN_RUN = 4096, ROWS_PER_PASS = 64, MAX_POSITION_BITS = 24 };

enum {
    MAX_BLOCK = 16,      // keys that a merge takes at a time, so that their loads overlap
    RUN_PER_TILE = 16,   // with fewer, finding a tile's keys costs more than another merge
    BAND_KEYS = 1 << 17, // one invocation may read them all, and some drivers end long loops
    MAX_BAND_RUNS = 64,
    CACHED_KEYS = 1 << 19, // a CPU merges twice as fast while they stay in its cache
};

static size_t run_for(size_t cells)
{
    return MAX(RUN_PER_CELL * cells, MIN_RUN);
}

// The arrays that the passes of a sort write in turn.
typedef struct {
    PingPong arrays;
    size_t count;  // the keys that they hold
    unsigned each; // and that an invocation writes
} Sort;

static Sort start_sort(const Build *build, size_t n, bool is_narrow)
{
    unsigned word_keys = is_narrow ? 2 : 1;
    // Sorting 32 keys at a time takes so many of a GPU's registers that few waves fit.
    Sort sort = {.each = MIN(word_keys * group_knob(build), build->caps->software ? 64 : 16)};
    sort.count = round_up(n, sort.each);
    sort.arrays.shape = (PlanArray){
        .name = "keys", .words = sort.count / word_keys, .group = sort.each / word_keys};
    plan_define(build->plan, "TEXEL_QUADS", word_keys);
    return sort;
}

// The greatest 16-bit key is left for those that are dropped.
static bool are_narrow(Keys keys)
{
    return keys.below > 0 && keys.below <= UINT16_MAX;
}

static ArrayId merge_runs(const Build *build, SortedRuns sorted, Sort *sort)
{
    unsigned block = CLAMP(sort->each / 2, 4, MAX_BLOCK);
    // Two runs that are drawn from like keys split within about sqrt(run) keys of the middle.
    uint32_t reach = MAX((1U << g_bit_storage(sorted.run) / 2) / block, 2);
    return PLAN_ADD(
        build->plan, .kind = STEP_GATHER, .target = ping_pong_next(build, &sort->arrays),
        .bindings = {{"runs", sorted.keys}}, .shader = "common/sort/gles_sort_merge.glsl",
        .defines = {{"BLOCK", block / 4}, {"HELD", block / 2}, {"BLOCKS", sort->each / block}},
        .constants = {{"blocks", (uint32_t)(sorted.count / block)},
                      {"run_blocks", (uint32_t)(sorted.run / block)},
                      {"reach", reach}},
        .work = 8 * (uint64_t)sort->arrays.shape.words);
}

// Sorts as many keys as `sort` holds, from key `first`, until the runs are at least `run` long.
static SortedRuns sort_until(const Build *build, Keys keys, size_t first, Sort *sort, size_t run)
{
    SortedRuns sorted = {.count = sort->count, .run = sort->each};
    keys.make.kind = STEP_GATHER;
    keys.make.target = ping_pong_next(build, &sort->arrays);
    keys.make.work = 4 * (uint64_t)sorted.count;
    add_symbol(keys.make.defines, "HELD", sorted.run / 4);
    add_symbol(keys.make.constants, "first_quad", first / 4);
    add_symbol(keys.make.constants, "count", keys.count);
    sorted.keys = plan_add(build->plan, &keys.make);
    for (; sorted.run < MIN(sorted.count, run); sorted.run *= 2)
        sorted.keys = merge_runs(build, sorted, sort);
    sorted.runs = div_up(sorted.count, sorted.run);
    return sorted;
}

SortedRuns sort_runs(const Build *build, Keys keys, size_t cells)
{
    Sort sort = start_sort(build, keys.count, are_narrow(keys));
    return sort_until(build, keys, 0, &sort, run_for(cells));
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
    Sort sort = start_sort(build, n, false);
    SortedRuns sorted = {0};
    for (unsigned shift = 0; shift < key_bits; shift += digit_bits) {
        Step digits = {
            .bindings = {{"unsorted", keys}},
            .shader = "common/sort/gles_digit_keys.glsl",
            .constants = {{"digit_shift", shift}, {"digit_mask", (1U << digit_bits) - 1}}};
        sorted = sort_until(build, (Keys){.make = digits, .count = n}, 0, &sort,
                            MIN(run_for(cells), (size_t)1 << position_bits));
        *values = permute(build, sorted, *values, n);
        sorted.keys = keys = permute(build, sorted, keys, n);
    }
    return sorted;
}

// As gles_search.glsl reads them.
static void bind_runs(Step *search, SortedRuns sorted, size_t queries)
{
    search->kind = STEP_GATHER;
    search->bindings[0] = (Binding){"sorted", sorted.keys};
    search->work += 128 * (uint64_t)queries * sorted.runs;
    add_symbol(search->constants, "quads", sorted.count / 4);
    add_symbol(search->constants, "run_quads", sorted.run / 4);
    add_symbol(search->constants, "queries", queries);
}

ArrayId search_runs(const Build *build, SortedRuns sorted, Step search, size_t quads, unsigned each,
                    ElementType type)
{
    quads = round_up(quads, each);
    if ((uint64_t)quads * sorted.runs > MAX_ELEMENTS) {
        plan_lacks(build->plan, "the cells of %zu sorted runs would be over 4 GiB", sorted.runs);
        return sorted.keys;
    }
    bind_runs(&search, sorted, quads / each);
    search.target = scratch_array(build, "answers", 4 * quads * sorted.runs, 4 * each);
    return sum_columns(build, plan_add(build->plan, &search), sorted.runs, quads, type);
}

ArrayId count_sorted(const Build *build, SortedRuns sorted, size_t cells)
{
    return search_runs(build, sorted, (Step){.shader = "common/sort/gles_count_sorted.glsl"},
                       div_up(cells, 4), 1, TYPE_U32);
}

ArrayId sum_tiles(const Build *build, Keys keys, Step sum, size_t tiles, unsigned place_bits)
{
    size_t chunks = build->caps->software ? div_up(keys.count, CACHED_KEYS) : 1;
    Sort sort = start_sort(build, div_up(keys.count, chunks), are_narrow(keys));
    size_t chunk = sort.count, group = group_knob(build);
    size_t run =
        MIN((size_t)1 << g_bit_storage(MAX(RUN_PER_TILE * tiles, sort.each) - 1), BAND_KEYS);
    size_t band = MIN(MAX_BAND_RUNS * run, BAND_KEYS), bands = div_up(chunk, band);
    if ((uint64_t)tiles << place_bits > UINT32_MAX)
        plan_lacks(build->plan, "%zu tiles are more than a 32-bit key can number", tiles);
    else if ((uint64_t)bands * tiles * group > MAX_ELEMENTS)
        plan_lacks(build->plan, "the tiles of %zu bands of keys would be over 1 GiB", bands);
    if (build->plan->lacks)
        return keys.make.bindings[0].array;

    PingPong sums = {
        .shape = {.name = "tiles", .words = bands * tiles * group, .group = (unsigned)group}};
    ArrayId total = chunks > 1 ? add_clear(build, ping_pong_next(build, &sums)) : 0;
    add_symbol(sum.defines, "QUADS", group / 4);
    plan_define(build->plan, "PLACE_BITS", place_bits);
    add_symbol(sum.defines, "ADDS_EARLIER", chunks > 1);
    add_symbol(sum.constants, "band_quads", band / 4);
    for (size_t first = 0; first < keys.count; first += chunk) {
        Step step = sum;
        bind_runs(&step, sort_until(build, keys, first, &sort, run), tiles);
        if (total)
            step.bindings[1] = (Binding){"earlier", total, .stream = (unsigned)group};
        step.target = ping_pong_next(build, &sums);
        step.work += 16 * (uint64_t)chunk;
        total = plan_add(build->plan, &step);
    }
    return sum_partial_counts(build, total, bands, tiles * group / 4, UINT32_MAX);
}

ArrayId count_in_tiles(const Build *build, Keys keys, size_t cells)
{
    unsigned group = group_knob(build);
    Step count = {.shader = "common/sort/gles_count_tiles.glsl",
                  .defines = {{"PACKED", group / 16}}};
    return sum_tiles(build, keys, count, div_up(cells, group), g_bit_storage(group - 1));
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

ArrayId sum_partial_counts(const Build *build, ArrayId table, size_t rows, size_t quads,
                           uint32_t max_value)
{
    if (!runs_on(build->caps, ON_SCATTER))
        return sum_columns(build, table, rows, quads, TYPE_U32);
    Step points = {.bindings = {{"sums", table}},
                   .shader = "common/blend/scatter_blend_rows.glsl",
                   .constants = {{"quads", (uint32_t)quads}}};
    return blend_sum(build, (BlendedSum){.points = points,
                                         .count = rows * quads,
                                         .cells = quads,
                                         .values = 4,
                                         .max_value = max_value,
                                         .takes_cells_in_turn = true});
}
