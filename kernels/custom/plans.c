#include "kernels/common/gather.h"
#include "kernels/custom/custom.h"

static void add_pass(const Build *build, unsigned elements, bool separate)
{
    size_t n = build->problem->n;
    UserKernel kernel = build->problem->kernel ? *build->problem->kernel : stencil_kernel(n);
    unsigned fields = kernel_output_count(&kernel);
    PlanArray outputs = gathered("outputs", fields * round_up(n, elements), fields * elements);
    outputs.fields = fields;
    outputs.separate = separate;

    g_autofree char *body = kernel_source(&kernel, n);
    Step step = {.target = plan_array(build->plan, outputs),
                 {{"values", input_array(build, "inputs", 0, kernel.word_count, 1)}},
                 .shader = "custom/kernel.glsl",
                 .defines = {{"ELEMENTS", elements}, {"FIELDS", fields}},
                 .body = body,
                 .work = 16 * n};
    plan_output(build->plan, add_gather(build, step), fields * n);
}

// Drivers that cap loops count every iteration of an invocation, and a loop is work enough anyway.
static unsigned elements_for(const Problem *problem)
{
    bool loops = problem->kernel &&
                 g_regex_match_simple("\\b(for|while)\\s*\\(", problem->kernel->text, 0, 0);
    return loops ? 1 : 4;
}

static void textbook(const Build *build)
{
    add_pass(build, 1, false);
}

static void quads(const Build *build)
{
    add_pass(build, elements_for(build->problem), false);
}

static void separate(const Build *build)
{
    add_pass(build, elements_for(build->problem), true);
}

enum { ON_FEEDBACK = 1 << BACKEND_FEEDBACK };

const Variant kernel_variants[] = {
    {"textbook", ON_GPU & ~ON_FEEDBACK, textbook,
     "One element an invocation. On fragment and scatter each output is a render target."},
    {"quads", ON_GPU & ~ON_FEEDBACK, quads,
     "Four elements an invocation, so each output fills a texel; one if the kernel has a loop."},
    {"textbook", ON_FEEDBACK, textbook, "One element a vertex, with the outputs interleaved."},
    {"interleaved", ON_FEEDBACK, quads,
     "Four elements a vertex, or one if the kernel has a loop. One buffer captures every output, "
     "and the readback sorts them out.",
     .shown = true},
    {"separate", ON_FEEDBACK, separate,
     "Four elements a vertex, or one if the kernel has a loop. Each output is captured into a "
     "buffer of its own.",
     .shown = true},
    {0},
};

const char *kernel_pick(G_GNUC_UNUSED const Problem *problem, const Caps *caps)
{
    return caps->backend == BACKEND_FEEDBACK ? "separate" : "quads";
}
