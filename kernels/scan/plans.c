#include "kernels/common/blend/blending.h"
#include "kernels/common/cpu/cpu.h"
#include "kernels/common/fold/fold.h"
#include "kernels/common/workgroup/tiles.h"
#include "kernels/scan/scan.h"

enum { MAX_LEVELS = 32, MAX_SCAN_GROUP = 32, SERIAL_STRIDE = 4, LOOKBACK_SPINS = 64 };

static ArrayId start(const Build *build, unsigned group)
{
    fold_define(build, REDUCE_SUM, build->problem->type);
    return input_array(build, "values", 0, build->problem->n, group);
}

static bool is_exclusive(const Build *build)
{
    return build->problem->op == SCAN_EXCLUSIVE;
}

static void finish(const Build *build, ArrayId prefixes)
{
    plan_output(build->plan, prefixes, build->problem->n);
}

// Repeats `step` with a doubling stride. The first pass reads the input, late by one if exclusive.
static ArrayId hillis_steele(const Build *build, Step step, PingPong sums)
{
    ArrayId values = start(build, 1);
    for (size_t stride = 1; stride == 1 || stride < build->problem->n; stride *= 2) {
        Step pass = step;
        pass.bindings[0] = (Binding){"values", values};
        pass.target = values = ping_pong_next(build, &sums);
        add_symbol(pass.constants, "stride", stride);
        add_symbol(pass.constants, "lag", stride == 1 && is_exclusive(build));
        if (pass.kind == STEP_SCATTER) {
            add_symbol(pass.defines, "FROM_WORDS", stride == 1);
            plan_add(build->plan, &(Step){STEP_CLEAR, values});
        }
        plan_add(build->plan, &pass);
    }
    return values;
}

static void gather_textbook(const Build *build)
{
    Step step = {STEP_GATHER, .shader = "scan/fragment_feedback_hillis_steele.glsl"};
    finish(build, hillis_steele(build, step, (PingPong){{"sums", .words = build->problem->n, 1}}));
}

static void scatter_textbook(const Build *build)
{
    size_t n = build->problem->n;
    bool real = build->problem->type == TYPE_F32;
    if (real && !build->caps->blends_float32) {
        plan_note_path(build->plan, "collision-free points, as no format blends f32 sums");
        gather_textbook(build);
        return;
    }
    // Two limbs meet in a channel, so each needs one bit of room.
    ArrayFormat format = blend_format(build);
    unsigned limbs = format == FORMAT_UNORM8 ? 8 : 4;
    unsigned channels = limbs_define(build, 1, real ? 0 : limbs, 32 / limbs);
    Step step = {STEP_SCATTER, .extent = 2 * n, BLEND_ADD, "scan/scatter_hillis_steele.glsl",
                 .constants = {{"count", (uint32_t)n}}};
    ArrayId sums =
        hillis_steele(build, step, (PingPong){{"limbs", .words = n * channels, channels, format}});

    ArrayId prefixes = scratch_array(build, "prefixes", n, 1);
    plan_add(build->plan, &(Step){STEP_GATHER,
                                  prefixes,
                                  {{"values", sums}},
                                  .shader = "scan/scatter_join_limbs.glsl"});
    finish(build, prefixes);
}

typedef struct {
    ArrayId (*fold)(const Build *build, Fold fold);
    // `offsets` has the sum of all before each block, or is 0 if there is one block.
    ArrayId (*scan)(const Build *build, Fold level, ArrayId offsets, bool exclusive);
} Sweeps;

// Sums blocks level by level on the way up, and scans each block from its offset on the way down.
static ArrayId reduce_then_scan(const Build *build, Sweeps sweeps, Fold bottom, bool exclusive)
{
    Fold levels[MAX_LEVELS] = {bottom};
    size_t top = 0;
    for (; levels[top].count > bottom.block; top++) {
        levels[top].ragged = true;
        levels[top + 1] = (Fold){sweeps.fold(build, levels[top]),
                                 div_up(levels[top].count, bottom.block), bottom.block};
    }
    ArrayId offsets = 0;
    for (; top > 0; top--)
        offsets = sweeps.scan(build, levels[top], offsets, true);
    return sweeps.scan(build, bottom, offsets, exclusive);
}

static ArrayId gles_fold(const Build *build, Fold fold)
{
    // Up to four sums fill a texel, which the level above then loads at once.
    return fold_gles(build, fold, build->caps->software ? 4 : 1);
}

static ArrayId gles_scan(const Build *build, Fold level, ArrayId offsets, bool exclusive)
{
    unsigned block = (unsigned)level.block;
    Step step = {
        STEP_GATHER,
        scratch_array(build, "prefixes", level.count, block),
        {{"values", level.values, block}, {"offsets", offsets, 1}},
        .shader = "scan/gles_scan_blocks.glsl",
        .defines = {{"QUADS", block / 4}, {"OFFSETS", offsets != 0}, {"EXCLUSIVE", exclusive}}};
    plan_add(build->plan, &step);
    return step.target;
}

ArrayId scan_gles_blocks(const Build *build, ArrayId values, size_t count, unsigned block,
                         bool exclusive)
{
    return reduce_then_scan(build, (Sweeps){gles_fold, gles_scan},
                            (Fold){values, count, MIN(block, MAX_SCAN_GROUP)}, exclusive);
}

static void gles_blocks(const Build *build)
{
    finish(build, scan_gles_blocks(build, start(build, 4), build->problem->n, group_knob(build),
                                   is_exclusive(build)));
}

// `step` has its shader, the view of its input, and any third binding.
static ArrayId scan_tiles(const Build *build, Step step, Fold level, size_t tile, bool exclusive)
{
    ArrayId prefixes = scratch_array(build, "prefixes", level.count, 0);
    step.bindings[0] = (Binding){"values", level.values, 1, step.bindings[0].view};
    step.bindings[1] = (Binding){"prefixes", prefixes, 1};
    add_symbol(step.defines, "EXCLUSIVE", exclusive);
    add_tiles(build, step, level.count, tile);
    return prefixes;
}

// Scans each tile by itself, scans the tiles' sums in the same way, and adds those back.
static void vulkan_textbook(const Build *build)
{
    size_t lanes = textbook_lanes(build);
    Fold level = {start(build, 0), build->problem->n};
    ArrayId prefixes[MAX_LEVELS];
    size_t top = 0;
    do {
        ArrayId sums = scratch_array(build, "sums", div_up(level.count, lanes), 0);
        Step step = {.bindings = {[2] = {"sums", sums}}, .shader = "scan/compute_shared_scan.comp"};
        prefixes[top] = scan_tiles(build, step, level, lanes, top > 0 || is_exclusive(build));
        level = (Fold){sums, array_words(build, sums)};
        top++;
    } while (level.count > 1);

    for (top--; top > 0; top--)
        add_tiles(
            build,
            (Step){.bindings = {{"prefixes", prefixes[top - 1], 1}, {"offsets", prefixes[top]}},
                   .shader = "scan/compute_add_offsets.comp"},
            array_words(build, prefixes[top - 1]), lanes);
    finish(build, prefixes[0]);
}

static ArrayId serial_scan(const Build *build, Fold level, ArrayId offsets, bool exclusive)
{
    Step step = {.bindings = {{.view = VIEW_QUADS}, [2] = {"offsets", offsets}},
                 .shader = "scan/compute_scan_serial.comp",
                 .defines = {{"RUN", (uint32_t)level.block / 4},
                             {"STRIDE", SERIAL_STRIDE},
                             {"OFFSETS", offsets != 0}}};
    return scan_tiles(build, step, level, serial_lanes(build) * level.block, exclusive);
}

static void vulkan_serial(const Build *build)
{
    Fold bottom = {start(build, 0), build->problem->n, build_knob(build, "run")};
    finish(build, reduce_then_scan(build, (Sweeps){fold_serial, serial_scan}, bottom,
                                   is_exclusive(build)));
}

static ArrayId wide_scan(const Build *build, Fold level, ArrayId offsets, bool exclusive)
{
    Step step = {.bindings = {[2] = {"offsets", offsets}},
                 .shader = "scan/compute_scan_wide.comp",
                 .defines = {{"OFFSETS", offsets != 0}}};
    return scan_tiles(build, step, level, level.block, exclusive);
}

static void vulkan_wide(const Build *build)
{
    Fold bottom = {start(build, 0), build->problem->n, wide_tile(build)};
    finish(build,
           reduce_then_scan(build, (Sweeps){fold_wide, wide_scan}, bottom, is_exclusive(build)));
}

// A float's carry keeps its rounding error, which a compiler would simplify away.
static bool can_look_back(const Problem *problem, const Caps *caps)
{
    return problem->type != TYPE_F32 || !caps->lacks_precise;
}

static void look_back(const Build *build, bool stalls)
{
    if (!can_look_back(build->problem, build->caps))
        plan_lacks(build->plan, "needs `precise` for floats: EXT_gpu_shader5 or GLES 3.2");
    Fold all = {start(build, 0), build->problem->n, wide_tile(build)};
    ArrayId states = cleared_array(build, "states", 2 * (1 + div_up(all.count, all.block)));
    Step step = {.bindings = {[2] = {"states", states}},
                 .shader = "scan/compute_look_back.comp",
                 .defines = {{"SPINS", LOOKBACK_SPINS}, {"FEIGN_STALLS", stalls}}};
    finish(build, scan_tiles(build, step, all, all.block, is_exclusive(build)));
}

static void vulkan_look_back(const Build *build)
{
    look_back(build, false);
}

static void vulkan_stalled(const Build *build)
{
    look_back(build, true);
}

static void cpu(const Build *build)
{
    scan_plan_cpu(build->plan, build->problem, build->caps);
}

static const char deep_blocks[] =
    "Reduce, then scan: block sums go up a short pyramid, and on the way down each invocation "
    "scans a long block in registers and writes all of it.";

const Variant scan_variants[] = {
    {"textbook", ON_GATHER, gather_textbook,
     "Hillis-Steele: log2(n) passes, in which each element adds the one a doubling stride back."},
    {"textbook", ON_SCATTER, scatter_textbook,
     "Hillis-Steele by blending: in each of log2(n) passes every element is drawn to its own "
     "pixel and to the one a stride ahead. Integers travel as limbs."},
    {"deep", 1 << BACKEND_FRAGMENT, gles_blocks, deep_blocks, {{"group", {16, 32}}}},
    {"deep", 1 << BACKEND_FEEDBACK | ON_SCATTER, gles_blocks, deep_blocks, {{"group", {32, 16}}}},
    {"shallow",
     ON_GLES,
     gles_blocks,
     "Reduce, then scan, in blocks short enough for a GPU's registers and render targets.",
     {{"group", {8, 16, 4}}}},
    {"textbook", ON_COMPUTE, vulkan_textbook,
     "Each workgroup scans in shared memory; the block sums are scanned likewise and added back."},
    {"serial",
     ON_COMPUTE,
     vulkan_serial,
     "Reduce, then scan, with a long run for each invocation and no barriers.",
     {{"run", {2080, 544, 1056}}}},
    {"wide",
     ON_COMPUTE,
     vulkan_wide,
     "Reduce, then scan, with coalesced vectors and subgroup scans. It reads the input twice.",
     {{"lanes", {256, 128, 512}}, {"quads", {4, 2, 8}}}},
    {"lookback",
     ON_COMPUTE,
     vulkan_look_back,
     "One pass with decoupled look-back. A workgroup that waits too long sums the late tile "
     "itself, so none depends on another making progress.",
     {{"lanes", {256, 128, 512}}, {"quads", {4, 2, 8}}}},
    {"stalled",
     ON_COMPUTE,
     vulkan_stalled,
     "The look-back scan, made to treat two tiles in three as late, to prove its fallback.",
     {{"lanes", {128}}, {"quads", {2}}}},
    {"tuned", ON_CPU, cpu, "Each core sums its share, then scans it in vectors from its offset."},
    {0},
};

const char *scan_pick(const Problem *problem, const Caps *caps)
{
    if (runs_compute(caps))
        return caps->software || !can_look_back(problem, caps) ? pick_tiled(caps) : "lookback";
    return caps->software ? "deep" : "shallow";
}
