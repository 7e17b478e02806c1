#include "kernels/common/blend/blending.h"
#include "kernels/common/fold/fold.h"
#include "kernels/common/workgroup/tiles.h"
#include "kernels/scan/scan.h"

enum {
    MAX_LEVELS = 32,
    MAX_SCAN_GROUP = 32,
    TOP_GROUPS = 32,
    SERIAL_STRIDE = 4,
    LOOKBACK_SPINS = 64
};
enum { FEIGNS_STALLS = 1 }; // a mode

static Fold start(const Build *build, unsigned group)
{
    fold_define(build, REDUCE_SUM, build->problem->type);
    size_t n = build->problem->n;
    return (Fold){.values = input_array(build, "values", 0, n, group), .count = n};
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
    ArrayId values = start(build, 1).values;
    for (size_t stride = 1; stride == 1 || stride < build->problem->n; stride *= 2) {
        Step pass = step;
        pass.bindings[0] = (Binding){"values", values};
        pass.target = values = ping_pong_next(build, &sums);
        add_symbol(pass.constants, "stride", stride);
        add_symbol(pass.constants, "lag", stride == 1 && is_exclusive(build));
        if (pass.kind == STEP_SCATTER) {
            add_symbol(pass.defines, "FROM_WORDS", stride == 1);
            add_clear(build, values);
        }
        plan_add(build->plan, &pass);
    }
    return values;
}

static void gather_textbook(const Build *build)
{
    Step step = {.kind = STEP_GATHER, .shader = "scan/fragment_feedback_hillis_steele.glsl"};
    PingPong sums = {.shape = {.name = "sums", .words = build->problem->n, .group = 1}};
    finish(build, hillis_steele(build, step, sums));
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
    Step step = {.kind = STEP_SCATTER,
                 .extent = 2 * n,
                 .blend = BLEND_ADD,
                 .shader = "scan/scatter_hillis_steele.glsl",
                 .constants = {{"count", (uint32_t)n}}};
    PlanArray shape = {.name = "limbs", .words = n * channels, .group = channels, .format = format};
    ArrayId sums = hillis_steele(build, step, (PingPong){.shape = shape});

    ArrayId prefixes = scratch_array(build, "prefixes", n, 1);
    PLAN_ADD(build->plan, .kind = STEP_GATHER, .target = prefixes, .bindings = {{"values", sums}},
             .shader = "scan/scatter_join_limbs.glsl");
    finish(build, prefixes);
}

// `offsets` has the sum of all before each block, or is 0 at the top.
typedef ArrayId (*ScanPass)(const Build *build, Fold level, ArrayId offsets, bool exclusive);

// Sums blocks level by level on the way up, and scans each block from its offset on the way down.
// `scan` takes up to `top_blocks` without offsets.
static ArrayId reduce_then_scan(const Build *build, FoldPass fold, ScanPass scan, Fold bottom,
                                size_t top_blocks, bool exclusive)
{
    Fold levels[MAX_LEVELS] = {bottom};
    size_t top = 0;
    for (; levels[top].count > top_blocks * bottom.block; top++) {
        levels[top].skip_tail_mask = true;
        levels[top + 1] = fold_above(levels[top], fold(build, levels[top]));
    }
    ArrayId offsets = 0;
    for (; top > 0; top--)
        offsets = scan(build, levels[top], offsets, true);
    return scan(build, bottom, offsets, exclusive);
}

static ArrayId gles_scan(const Build *build, Fold level, ArrayId offsets, bool exclusive)
{
    unsigned block = (unsigned)level.block;
    Step step = {
        .kind = STEP_GATHER,
        .target = in_order_array(build, "prefixes", level.count, block),
        .bindings = {{"values", level.values, .stream = offsets ? block : 0},
                     {"offsets", offsets, .stream = 1}},
        .shader = "scan/gles_scan_blocks.glsl",
        .defines = {{"QUADS", block / 4}, {"OFFSETS", offsets != 0}, {"EXCLUSIVE", exclusive}},
        .work = offsets ? 0 : level.count * (div_up(level.count, block) + 3) / 2};
    return plan_add(build->plan, &step);
}

ArrayId scan_gles_blocks(const Build *build, Fold bottom, bool exclusive)
{
    bottom.block = MIN(group_knob(build), MAX_SCAN_GROUP);
    // Up to four sums fill a texel, which the level above then loads at once.
    bottom.results = build->caps->software ? 4 : 1;
    return reduce_then_scan(build, fold_gles, gles_scan, bottom, TOP_GROUPS, exclusive);
}

static void gles_blocks(const Build *build)
{
    finish(build, scan_gles_blocks(build, start(build, 4), is_exclusive(build)));
}

// `step` has its shader, the view of its input, and any third binding.
static ArrayId scan_tiles(const Build *build, Step step, Fold level, size_t tile, bool exclusive)
{
    ArrayId prefixes = scratch_array(build, "prefixes", level.count, 0);
    step.bindings[0] =
        (Binding){"values", level.values, .stream = 1, .view = step.bindings[0].view};
    step.bindings[1] = (Binding){"prefixes", prefixes, .stream = 1};
    add_symbol(step.defines, "EXCLUSIVE", exclusive);
    add_tiles(build, step, level.count, tile);
    return prefixes;
}

// Scans each tile by itself, scans the tiles' sums in the same way, and adds those back.
static void compute_textbook(const Build *build)
{
    size_t lanes = textbook_lanes(build);
    Fold level = start(build, 0);
    level.block = lanes;
    ArrayId prefixes[MAX_LEVELS];
    size_t top = 0;
    do {
        ArrayId sums = scratch_array(build, "sums", div_up(level.count, lanes), 0);
        Step step = {.bindings = {[2] = {"sums", sums}}, .shader = "scan/compute_shared_scan.comp"};
        prefixes[top] = scan_tiles(build, step, level, lanes, top > 0 || is_exclusive(build));
        level = fold_above(level, sums);
        top++;
    } while (level.count > 1);

    for (top--; top > 0; top--)
        add_tiles(build,
                  (Step){.bindings = {{"prefixes", prefixes[top - 1], .stream = 1},
                                      {"offsets", prefixes[top]}},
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

static void compute_serial(const Build *build)
{
    Fold bottom = start(build, 0);
    bottom.block = build_knob(build, "run");
    finish(build,
           reduce_then_scan(build, fold_serial, serial_scan, bottom, 1, is_exclusive(build)));
}

static ArrayId wide_scan(const Build *build, Fold level, ArrayId offsets, bool exclusive)
{
    Step step = {.bindings = {[2] = {"offsets", offsets}},
                 .shader = "scan/compute_scan_wide.comp",
                 .defines = {{"OFFSETS", offsets != 0}}};
    return scan_tiles(build, step, level, level.block, exclusive);
}

static void compute_wide(const Build *build)
{
    Fold bottom = start(build, 0);
    bottom.block = wide_tile(build);
    finish(build, reduce_then_scan(build, fold_wide, wide_scan, bottom, 1, is_exclusive(build)));
}

// A float's carry keeps its rounding error, which a compiler would simplify away.
static bool can_look_back(const Problem *problem, const Caps *caps)
{
    return problem->type != TYPE_F32 || !caps->lacks_precise;
}

static void look_back(const Build *build)
{
    if (!can_look_back(build->problem, build->caps))
        plan_lacks(build->plan, "needs `precise` for floats%s",
                   build->caps->backend == BACKEND_WEBGPU ? ", which WGSL lacks"
                                                          : ": EXT_gpu_shader5 or GLES 3.2");
    Fold all = start(build, 0);
    all.block = wide_tile(build);
    ArrayId states = cleared_array(build, "states", 2 * (1 + div_up(all.count, all.block)));
    Step step = {.bindings = {[2] = {"states", states}},
                 .shader = "scan/compute_look_back.comp",
                 .defines = {{"SPINS", LOOKBACK_SPINS},
                             {"FEIGN_STALLS", build->variant->mode == FEIGNS_STALLS}}};
    finish(build, scan_tiles(build, step, all, all.block, is_exclusive(build)));
}

const Variant scan_variants[] = {
    VARIANT(.name = "textbook", .backends = ON_GATHER, .build = gather_textbook,
            .description = "Hillis-Steele: log2(n) passes, in which each element adds the one a "
                           "doubling stride back."),
    VARIANT(.name = "textbook", .backends = ON_SCATTER, .build = scatter_textbook,
            .description =
                "Hillis-Steele by blending: in each of log2(n) passes every element is drawn to "
                "its own pixel and to the one a stride ahead. Integers travel as limbs."),
    VARIANT(.name = "deep", .backends = ON_GLES, .suits = SUITS_SOFTWARE, .build = gles_blocks,
            .description = "Reduce, then scan: block sums go up a short pyramid, and on the way "
                           "down each invocation scans a long block in registers and writes all "
                           "of it.",
            .knobs = {{"group", {32, 16}}}),
    VARIANT(.name = "shallow", .backends = ON_GLES, .suits = SUITS_HARDWARE, .build = gles_blocks,
            .description = "Reduce, then scan, in blocks short enough for a GPU's registers and "
                           "render targets.",
            .knobs = {{"group", {8, 16, 4}}}),
    VARIANT(.name = "textbook", .backends = ON_COMPUTE, .build = compute_textbook,
            .description = "Each workgroup scans in shared memory; the block sums are scanned "
                           "likewise and added back."),
    VARIANT(.name = "serial", .backends = ON_COMPUTE, .suits = SUITS_SOFTWARE,
            .build = compute_serial,
            .description =
                "Reduce, then scan, with a long run for each invocation and no barriers.",
            .knobs = {{"run", {2080, 544, 1056}}}),
    VARIANT(.name = "wide", .backends = ON_COMPUTE, .suits = SUITS_HARDWARE, .build = compute_wide,
            .description = "Reduce, then scan, with coalesced vectors and subgroup scans. It reads "
                           "the input twice.",
            .knobs = {{"lanes", {256, 128, 512}}, {"quads", {4, 2, 8}}}),
    VARIANT(.name = "lookback", .backends = ON_COMPUTE, .suits = SUITS_HARDWARE, .build = look_back,
            .description = "One pass with decoupled look-back. A workgroup that waits too long "
                           "sums the late tile itself, so none depends on another making progress.",
            .knobs = {{"lanes", {256, 128, 512}}, {"quads", {4, 2, 8}}}),
    VARIANT(.name = "stalled", .for_checks = true, .backends = ON_COMPUTE, .build = look_back,
            .mode = FEIGNS_STALLS,
            .description = "The look-back scan, made to treat some tiles as late and to publish "
                           "few prefixes, to prove its fallback and its window.",
            .knobs = {{"lanes", {128}}, {"quads", {2}}}),
    VARIANT(.name = "tuned", .backends = ON_CPU, .build = scan_plan_cpu,
            .description = "Each core sums its share, then scans it in vectors from its offset."),
    {0},
};
