#include "kernels/common/gather/gather.h"
#include "kernels/map/custom/custom.h"

// The bits of a variant's mode.
enum { QUADS = 1, SEPARATE = 2, PROBES_LOOPS = 4 };

static void one_pass(const Build *build)
{
    unsigned mode = build->variant->mode;
    size_t n = build->problem->n;
    UserKernel kernel = build->problem->kernel ? *build->problem->kernel : stencil_kernel(n);
    // Drivers that cap loops count every iteration of an invocation, and a loop is work enough.
    unsigned elements = mode & QUADS && !kernel.has_loop ? 4 : 1;
    unsigned fields = kernel_output_count(&kernel);
    PlanArray outputs = gathered("outputs", fields * round_up(n, elements), fields * elements);
    outputs.fields = fields;
    outputs.separate = mode & SEPARATE;

    g_autofree char *body = kernel_source(&kernel, "map/custom/kernel.glsl", n);
    Step step = {
        .target = plan_array(build->plan, outputs),
        .bindings = {{"values", input_array(build, "inputs", 0, kernel.word_count, 1)}},
        .shader = "map/custom/kernel.glsl",
        .defines = {{"ELEMENTS", elements}, {"FIELDS", fields}, {"LOOPS", kernel.has_loop}},
        .body = body,
        .work = 16 * n};
    if (kernel.has_loop)
        add_symbol(step.constants, "inputs_ready", 1);
    if (mode & PROBES_LOOPS) {
        add_symbol(step.defines, "CAPPED", LOOP_CAP_MARK);
        // A uniform keeps it a loop, and compilers may move a first iteration out of one.
        add_symbol(step.constants, "probe_rounds", 4);
    }
    plan_output(build->plan, add_gather(build, step), fields * n);
}

Plan *kernel_loop_probe(const Problem *problem, const Caps *caps)
{
    Choice probe = choice_of(&(Variant){.build = one_pass, .mode = PROBES_LOOPS});
    return choice_plan(&probe, problem, caps);
}

const Variant kernel_variants[] = {
    VARIANT(.name = "textbook", .backends = ON_GPU & ~ON_FEEDBACK, .build = one_pass,
            .description = "One element an invocation. On fragment and scatter each output is a "
                           "render target."),
    VARIANT(.name = "quads", .backends = ON_GPU & ~ON_FEEDBACK, .build = one_pass, .mode = QUADS,
            .description = "Four elements an invocation, so each output fills a texel; one if the "
                           "kernel has a loop."),
    VARIANT(.name = "textbook", .backends = ON_FEEDBACK, .build = one_pass,
            .description = "One element a vertex, with the outputs interleaved."),
    VARIANT(.name = "interleaved", .backends = ON_FEEDBACK, .build = one_pass, .mode = QUADS,
            .description = "Four elements a vertex, or one if the kernel has a loop. One buffer "
                           "captures every output, and the readback sorts them out.",
            .shown = true),
    VARIANT(.name = "separate", .backends = ON_FEEDBACK, .build = one_pass,
            .mode = QUADS | SEPARATE,
            .description = "Four elements a vertex, or one if the kernel has a loop. Each output "
                           "is captured into a buffer of its own.",
            .shown = true),
    {0},
};

const char *kernel_pick(G_GNUC_UNUSED const Problem *problem, const Caps *caps)
{
    return runs_on(caps, ON_FEEDBACK) ? "separate" : "quads";
}
