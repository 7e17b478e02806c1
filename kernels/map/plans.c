#include "kernels/common/cpu/cpu.h"
#include "kernels/common/workgroup/tiles.h"
#include "kernels/map/map.h"

// Declares the arrays, and returns a step that reads x, and y if there is one.
static Step start(const Build *build, unsigned group, unsigned stream, View view)
{
    const Problem *problem = build->problem;
    bool axpy = problem->op == MAP_AXPY;
    plan_define(build->plan, "AXPY", axpy);
    plan_define(build->plan, "REAL", axpy && problem->type == TYPE_F32);

    Step step = {STEP_GATHER, scratch_array(build, "result", problem->n, group)};
    for (unsigned i = 0; i < (axpy ? 2U : 1U); i++) {
        const char *name = i ? "y" : "x";
        step.bindings[i] =
            (Binding){name, input_array(build, name, i, problem->n, MIN(group, 4)), stream, view};
    }
    plan_output(build->plan, step.target, problem->n);
    return step;
}

static void gles_textbook(const Build *build)
{
    Step step = start(build, 1, 1, VIEW_BUFFER);
    step.shader = "map/gles_one_each.glsl";
    plan_add(build->plan, &step);
}

static void gles_quads(const Build *build)
{
    unsigned group = group_knob(build);
    Step step = start(build, group, group, VIEW_BUFFER);
    step.shader = "map/gles_quads.glsl";
    add_symbol(step.defines, "QUADS", group / 4);
    plan_add(build->plan, &step);
}

static void add_compute(const Build *build, const char *shader, size_t tile, View view)
{
    Step step = start(build, 4, 1, view);
    step.shader = shader;
    step.bindings[step.bindings[1].array ? 2 : 1] = (Binding){"result", step.target, 1};
    step.target = 0;
    add_tiles(build, step, build->problem->n, tile);
}

static void vulkan_textbook(const Build *build)
{
    add_compute(build, "map/compute_one_each.comp", textbook_lanes(build), VIEW_BUFFER);
}

static void vulkan_serial(const Build *build)
{
    plan_define(build->plan, "QUADS", build_knob(build, "quads"));
    add_compute(build, "map/compute_serial.comp",
                (size_t)4 * build_knob(build, "quads") * serial_lanes(build), VIEW_QUADS);
}

static void vulkan_wide(const Build *build)
{
    add_compute(build, "map/compute_wide.comp", wide_tile(build), VIEW_BUFFER);
}

static void api_copy(const Build *build)
{
    Step step = start(build, 4, 0, VIEW_BUFFER);
    step.kind = STEP_COPY;
    plan_add(build->plan, &step);
}

static void cpu(const Build *build)
{
    map_plan_cpu(build->plan, build->problem, build->caps);
}

const Variant map_variants[] = {
    {"textbook", ON_GLES, gles_textbook,
     "One element for each fragment, vertex or point, in one pass."},
    {"deep",
     1 << BACKEND_FRAGMENT,
     gles_quads,
     "Four elements a texel, so each fragment makes one vector load of each input.",
     {{"group", {4, 8, 16, 32}}}},
    {"deep",
     1 << BACKEND_FEEDBACK | ON_SCATTER,
     gles_quads,
     "Each vertex takes many elements as attributes, which spreads its fixed cost.",
     {{"group", {32, 16, 8}}}},
    {"shallow",
     1 << BACKEND_FEEDBACK | ON_SCATTER,
     gles_quads,
     "Each vertex takes one or two vectors as attributes, so neighbours' loads coalesce.",
     {{"group", {4, 8}}}},
    {"textbook", ON_COMPUTE, vulkan_textbook, "One element an invocation, in one dispatch."},
    {"serial",
     ON_COMPUTE,
     vulkan_serial,
     "One-subgroup workgroups stream texel-buffer vectors: the shape that CPU drivers like.",
     {{"quads", {128, 32, 512}}}},
    {"wide",
     ON_COMPUTE,
     vulkan_wide,
     "Wide workgroups with coalesced 128-bit loads and stores, a few in flight an invocation.",
     {{"lanes", {256, 128, 512}}, {"quads", {2, 1, 4, 8}}}},
    {"tuned", ON_CPU, cpu, "A vectorised loop on each core."},
    {"api", 1 << BACKEND_FEEDBACK | ON_COMPUTE | ON_CPU, api_copy, "The API's own buffer copy.",
     .unlisted = true},
    {0},
};

const char *map_pick(G_GNUC_UNUSED const Problem *problem, const Caps *caps)
{
    if (runs_compute(caps))
        return pick_tiled(caps);
    return caps->software || caps->backend == BACKEND_FRAGMENT ? "deep" : "shallow";
}
