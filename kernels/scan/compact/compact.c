// scan compact: the odd integers, or the floats above zero, in order. Zeros fill the rest of the
// n places; no zero is ever kept, so they also tell the count.
#include "kernels/scan/compact/compact.h"

#include "kernels/common/boundaries.h"
#include "kernels/common/gather/gather.h"
#include "kernels/common/values.h"
#include "kernels/common/workgroup/tiles.h"

enum { COPIED_EACH = 16 };
enum { ONE_FLAG, FOUR_FLAGS, READS_COUNT_BACK }; // modes; the last has four flags too

static void generate(const Problem *problem, Source source, uint32_t *words)
{
    values_generate_any(problem, source, words);
    if (source.dist == DIST_OUTSIDE)
        memset(words, 0, problem->n * sizeof *words);
}

static void reference(const Problem *problem, const uint32_t *const *inputs, Reference *answer)
{
    uint32_t *out = reference_exact(answer);
    for (size_t i = 0; i < problem->n; i++) {
        uint32_t x = inputs[0][i];
        if (problem->type == TYPE_F32 ? word_to_float(x) > 0 : x % 2 == 1)
            *out++ = x;
    }
}

// Returns a step that binds the values, and as `other` how many are kept up to and with each.
static Step count_kept(const Build *build)
{
    unsigned group = build->variant->mode == ONE_FLAG ? 1 : 4;
    size_t n = build->problem->n;
    plan_define(build->plan, "FLOATS_KEPT", build->problem->type == TYPE_F32);
    plan_constant(build->plan, "elements", (uint32_t)n);
    ArrayId values = input_array(build, "values", 0, n, group);
    ArrayId flags =
        add_gather(build, (Step){.target = plan_array(build->plan, gathered("flags", n, group)),
                                 .bindings = {{"values", values}},
                                 .shader = "scan/compact/flags.glsl",
                                 .defines = {{"WIDTH", group}}});
    ArrayId ranks =
        build_part(build, &scan_inclusive_op, (Problem){.type = TYPE_U32, .n = n}, flags);
    return (Step){.bindings = {{"values", values}, {"other", ranks}}};
}

// The pass that follows stands for whatever a program does next with the kept values.
static ArrayId place_and_follow(const Build *build, Step place)
{
    size_t n = build->problem->n;
    size_t lanes = textbook_lanes(build);
    ArrayId kept = scratch_array(build, "kept", n, 0);
    ArrayId sizes = cleared_array(build, "sizes", 4);
    ArrayId result = cleared_array(build, "result", n);
    plan_define(build->plan, "COPIED_EACH", COPIED_EACH);
    place.bindings[0].stream = place.bindings[1].stream = 1;
    place.bindings[1].name = "ranks";
    place.bindings[2] = (Binding){"kept", kept};
    place.bindings[3] = (Binding){"sizes", sizes};
    place.shader = "scan/compact/compute_place.comp";
    add_tiles(build, place, n, lanes);

    if (build->variant->mode == READS_COUNT_BACK)
        PLAN_ADD(build->plan, .kind = STEP_READBACK, .target = sizes);
    PLAN_ADD(build->plan, .kind = STEP_COMPUTE,
             .bindings = {{"kept", kept}, {"sizes", sizes}, {"result", result}},
             .extent = div_up(n, lanes * COPIED_EACH), .shader = "scan/compact/compute_follow.comp",
             .extent_from = sizes);
    return result;
}

static void compact(const Build *build)
{
    size_t n = build->problem->n;
    Step step = count_kept(build);
    if (runs_compute(build->caps)) {
        plan_output(build->plan, place_and_follow(build, step), n);
        return;
    }
    step.target = scratch_array(build, "result", n, 1);
    if (runs_on(build->caps, ON_SCATTER)) {
        add_clear(build, step.target);
        step.kind = STEP_SCATTER;
        step.extent = n;
        step.shader = "scan/compact/scatter_place.glsl";
    } else {
        step.shader = "scan/compact/fragment_feedback_search.glsl";
        step.work = 16 * (uint64_t)n;
    }
    plan_output(build->plan, plan_add(build->plan, &step), n);
}

static void cover(Coverage *coverage)
{
    const Problem whole = {.type = TYPE_U32};
    COVER(coverage, SIZES(1, 2, 1021), .problem = whole, .is_core = true);
    COVER(coverage, SIZES(4096, 4097), .problem = whole, .dist = DIST_CONSTANT);
    COVER(coverage, SIZES(1021), .problem = whole, .dist = DIST_OUTSIDE);
    COVER(coverage, SIZES(1021), .problem = {.type = TYPE_I32}, .dist = DIST_EDGES);
    COVER(coverage, SIZES(1021), .problem = {.type = TYPE_F32}, .dist = DIST_EDGES);
    COVER(coverage, SIZES(262147), .problem = whole, .backends = ON_CPU);
    COVER(coverage, SIZES(262147), .problem = {.type = TYPE_F32}, .dist = DIST_EDGES,
          .backends = ON_CPU);
    COVER(coverage, SIZES(PAST_FLOAT_HALVES), .problem = whole, .level = LEVEL_FULL,
          .variants = NOT_TEXTBOOK);
}

static const Variant variants[] = {
    VARIANT(.name = "textbook", .backends = ON_GPU, .build = compact,
            .description = "Flags, the textbook scan of them, and then each kept value goes to its "
                           "rank; a gather finds it by bisection."),
    VARIANT(.name = "blocks", .backends = ON_GLES, .suits = SUITS_BOTH, .build = compact,
            .mode = FOUR_FLAGS,
            .description = "Flags four at a time, the tuned scan, and placement as in textbook."),
    VARIANT(.name = "indirect", .backends = ON_COMPUTE, .suits = SUITS_BOTH, .build = compact,
            .mode = FOUR_FLAGS,
            .description = "Flags, the tuned scan and placement. The next pass is sized by an "
                           "indirect dispatch, so the host never waits."),
    VARIANT(.name = "readback", .backends = ON_COMPUTE, .build = compact, .mode = READS_COUNT_BACK,
            .description =
                "As indirect, but the host waits, reads the count and sizes the next pass itself.",
            .shown = true),
    VARIANT(.name = "tuned", .backends = ON_CPU, .build = compact_plan_cpu,
            .description =
                "Each core counts what its share keeps, and then places that without a branch."),
    {0},
};

const Op scan_compact_op = {
    .workload = "scan",
    .name = "compact",
    .types = NUMBER_TYPES,
    .default_type = TYPE_U32,
    .on_request = true,
    .shapes = shapes_like_input,
    .generate = generate,
    .reference = reference,
    .variants = variants,
    .cover = cover,
};
