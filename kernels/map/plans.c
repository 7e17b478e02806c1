#include "kernels/common/workgroup/tiles.h"
#include "kernels/map/map.h"

// Declares the arrays, and returns a step that reads x, and y if there is one.
static Step start(const Build *build, unsigned group, unsigned stream, View view)
{
    const Problem *problem = build->problem;
    bool axpy = problem->op == MAP_AXPY;
    plan_define(build->plan, "AXPY", axpy);
    plan_define(build->plan, "REAL", axpy && problem->type == TYPE_F32);

    Step step = {.kind = STEP_GATHER,
                 .target = PLAN_ARRAY(build->plan, .name = "result", .words = problem->n,
                                      .group = group, .in_order = group > 4)};
    for (unsigned i = 0; i < (axpy ? 2U : 1U); i++) {
        const char *name = i ? "y" : "x";
        step.bindings[i] = (Binding){name, input_array(build, name, i, problem->n, MIN(group, 4)),
                                     .stream = stream, .view = view};
    }
    plan_output(build->plan, step.target, problem->n);
    return step;
}

static void gles_pass(const Build *build)
{
    unsigned group = group_knob(build);
    Step step = start(build, group, group, VIEW_BUFFER);
    step.shader = group == 1 ? "map/gles_one_each.glsl" : "map/gles_quads.glsl";
    if (group > 1)
        add_symbol(step.defines, "QUADS", group / 4);
    plan_add(build->plan, &step);
}

static void add_compute(const Build *build, const char *shader, size_t tile, View view)
{
    Step step = start(build, 4, 1, view);
    step.shader = shader;
    if (view == VIEW_QUADS)
        step.bindings[0].name = "values"; // as compute_serial.glsl knows it
    step.bindings[step.bindings[1].array ? 2 : 1] = (Binding){"result", step.target, .stream = 1};
    step.target = 0;
    add_tiles(build, step, build->problem->n, tile);
}

static void compute_textbook(const Build *build)
{
    add_compute(build, "map/compute_one_each.comp", textbook_lanes(build), VIEW_BUFFER);
}

static void compute_serial(const Build *build)
{
    plan_define(build->plan, "QUADS", build_knob(build, "quads"));
    add_compute(build, "map/compute_serial.comp",
                (size_t)4 * build_knob(build, "quads") * serial_lanes(build), VIEW_QUADS);
}

static void compute_wide(const Build *build)
{
    add_compute(build, "map/compute_wide.comp", wide_tile(build), VIEW_BUFFER);
}

static void api_copy(const Build *build)
{
    Step step = start(build, 4, 0, VIEW_BUFFER);
    step.kind = STEP_COPY;
    plan_add(build->plan, &step);
}

const Variant map_variants[] = {
    VARIANT(.name = "textbook", .backends = ON_GLES, .build = gles_pass,
            .description = "One element for each fragment, vertex or point, in one pass."),
    VARIANT(.name = "deep", .backends = ON_FRAGMENT, .suits = SUITS_SOFTWARE, .build = gles_pass,
            .description = "Each fragment takes a cache line of each input, and writes it across "
                           "several render targets.",
            .knobs = {{"group", {16, 32, 8, 4}}}),
    VARIANT(.name = "deep", .backends = ON_VERTEX, .suits = SUITS_SOFTWARE, .build = gles_pass,
            .description =
                "Each vertex takes many elements as attributes, which spreads its fixed cost.",
            .knobs = {{"group", {32, 16, 8}}}),
    VARIANT(.name = "shallow", .backends = ON_GLES, .suits = SUITS_HARDWARE, .build = gles_pass,
            .description = "Each fragment or vertex takes one or two vectors of four elements, so "
                           "neighbours' loads coalesce.",
            .knobs = {{"group", {4, 8}}}),
    VARIANT(.name = "textbook", .backends = ON_COMPUTE, .build = compute_textbook,
            .description = "One element an invocation, in one dispatch."),
    VARIANT(.name = "serial", .backends = ON_COMPUTE, .suits = SUITS_SOFTWARE,
            .build = compute_serial,
            .description = "One-subgroup workgroups stream long runs of vectors: the shape that "
                           "CPU drivers like.",
            .knobs = {{"quads", {128, 32, 512}}}),
    VARIANT(.name = "wide", .backends = ON_COMPUTE, .suits = SUITS_HARDWARE, .build = compute_wide,
            .description = "Wide workgroups with coalesced 128-bit loads and stores, a few in "
                           "flight an invocation.",
            .knobs = {{"lanes", {256, 128, 512}}, {"quads", {2, 1, 4, 8}}}),
    VARIANT(.name = "tuned", .backends = ON_CPU, .build = map_plan_cpu,
            .description = "A vectorised loop on each core."),
    VARIANT(.name = "api", .backends = ON_FEEDBACK | ON_COMPUTE | ON_CPU, .build = api_copy,
            .description = "The API's own buffer copy.", .unlisted = true),
    {0},
};
