// Probes of arithmetic, loops and subgroups.
#include "kernels/probes/probes.h"

#include <math.h>

// The quads that arithmetic.glsl writes.
enum { SUBNORMALS, LITERALS, SPECIALS, ROUNDING, MEDIUMP, ARITHMETIC_QUADS };

enum { LONG_LOOP_ROUNDS = 100000, SUBGROUP_LANES = 128, INDEXED_ELEMENTS = 64 };
enum { ON_SHADERS = ON_GATHER | ON_COMPUTE };

// Runs a shader that includes probes/entry_point.glsl, for `quads` quads of output.
static void add_probe(Plan *plan, const Caps *caps, Step step, size_t quads)
{
    bool compute = runs_compute(caps);
    plan_define(plan, "COMPUTE", compute);
    plan_constant(plan, "quads", (uint32_t)quads);
    ArrayId answers = PLAN_ARRAY(plan, .name = "answers", .words = 4 * quads);
    if (compute) {
        step.kind = STEP_COMPUTE;
        step.bindings[0] = (Binding){"answers", answers};
        step.extent = div_up(quads, SUBGROUP_LANES);
    } else {
        step.target = answers;
    }
    plan_add(plan, &step);
    if (!plan->output)
        plan_output(plan, answers, 4 * quads);
}

void probe_add_busy_pass(Plan *plan, const Caps *caps, size_t quads, uint32_t rounds)
{
    add_probe(plan, caps, (Step){.shader = "probes/busy.glsl", .constants = {{"rounds", rounds}}},
              quads);
}

Plan *probe_busy_plan(const Caps *caps, size_t effort)
{
    // Many tiles wide from the start: a timer that covers only one tile looks right on one.
    size_t quads = MIN(effort << 14, 1 << 20);
    quads = MAX(quads, runs_on(caps, ON_FRAGMENT) ? 1 << 17 : 1 << 14);
    Plan *plan = plan_new();
    probe_add_busy_pass(plan, caps, quads, (uint32_t)CLAMP((effort << 14) / quads, 1, 60000));
    return plan;
}

static void arithmetic(Plan *plan, const Caps *caps)
{
    add_probe(plan, caps, (Step){.shader = "probes/arithmetic.glsl", .constants = {{"zero", 0}}},
              ARITHMETIC_QUADS);
}

static const uint32_t *quad(const uint32_t *output, size_t index)
{
    return output + 4 * index;
}

static char *subnormals(const uint32_t *output, G_GNUC_UNUSED const Caps *caps)
{
    const uint32_t *got = quad(output, SUBNORMALS);
    return g_strdup_printf("inputs %s; results %s; comparisons %s them from 0",
                           got[0] ? "kept" : "flushed", got[1] ? "kept" : "flushed",
                           got[2] ? "tell" : "do not tell");
}

static char *literals(const uint32_t *output, G_GNUC_UNUSED const Caps *caps)
{
    static const char *const written[] = {"1e-10",   "1e-20", "1e-30", "1e-37",
                                          "1.2e-38", "1e-39", "1e-42", "1.5e-45"};
    unsigned kept = 0;
    while (kept < G_N_ELEMENTS(written) && quad(output, LITERALS)[0] >> kept & 1)
        kept++;
    return kept ? g_strdup(written[kept - 1]) : g_strdup_printf("not even %s", written[0]);
}

static char *specials(const uint32_t *output, G_GNUC_UNUSED const Caps *caps)
{
    const uint32_t *got = quad(output, SPECIALS);
    return g_strdup_printf("NaN + 1 is %g; isnan(NaN) is %s; overflow gives %g; -0 * 1 is %g",
                           fabs((double)word_to_float(got[0])), got[1] ? "true" : "false",
                           (double)word_to_float(got[2]), (double)word_to_float(got[3]));
}

static char *rounding(const uint32_t *output, G_GNUC_UNUSED const Caps *caps)
{
    static const char *const modes[] = {"toward zero", "up", "down", "to nearest"};
    const uint32_t *got = quad(output, ROUNDING);
    unsigned away = (got[0] & 1) | (got[1] & 1) << 1;
    const char *ties = got[2] & 1 ? ", ties away from zero" : ", ties to even";
    return g_strdup_printf("adds round %s%s; a * b + c is %s", modes[away], away == 3 ? ties : "",
                           word_to_float(got[3]) != 0 ? "fused" : "not fused");
}

static char *mediump(const uint32_t *output, G_GNUC_UNUSED const Caps *caps)
{
    const uint32_t *got = quad(output, MEDIUMP);
    return g_strdup_printf("floats have %u fraction bits, and integers %u bits", got[0], got[1]);
}

static void long_loop(Plan *plan, const Caps *caps)
{
    probe_add_busy_pass(plan, caps, 1, LONG_LOOP_ROUNDS);
}

static char *loops(const uint32_t *output, G_GNUC_UNUSED const Caps *caps)
{
    uint32_t ran = output[0];
    return ran == LONG_LOOP_ROUNDS
               ? g_strdup_printf("no: all %u iterations ran", ran)
               : g_strdup_printf("yes: %u of %d iterations ran", ran, LONG_LOOP_ROUNDS);
}

static void indexed_writes(Plan *plan, const Caps *caps)
{
    add_probe(
        plan, caps,
        (Step){.shader = "probes/indexed_writes.glsl", .defines = {{"ELEMENTS", INDEXED_ELEMENTS}}},
        INDEXED_ELEMENTS);
}

static char *written_elements(const uint32_t *output, G_GNUC_UNUSED const Caps *caps)
{
    for (unsigned i = 0; i < INDEXED_ELEMENTS; i++)
        if (*quad(output, i) != i)
            return g_strdup_printf("no: a write to element %u went to %u", i, *quad(output, i));
    return g_strdup("yes");
}

static void subgroups(Plan *plan, const Caps *caps)
{
    if (!caps->subgroup_arithmetic)
        plan_lacks(plan, "no subgroup arithmetic to count with");
    add_probe(plan, caps, (Step){.shader = "probes/subgroups.glsl", .defines = {{"SUBGROUPS", 1}}},
              SUBGROUP_LANES);
}

static char *subgroup_sizes(const uint32_t *output, const Caps *caps)
{
    uint32_t min_size = UINT32_MAX;
    uint32_t max_size = 0;
    for (size_t lane = 0; lane < SUBGROUP_LANES; lane++) {
        min_size = MIN(min_size, quad(output, lane)[0]);
        max_size = MAX(max_size, quad(output, lane)[0]);
    }
    g_autofree char *counted = min_size == max_size
                                   ? g_strdup_printf("%u", max_size)
                                   : g_strdup_printf("%u to %u", min_size, max_size);
    return g_strdup_printf("%s counted; the device reports %u, and gl_SubgroupSize is %u", counted,
                           caps->subgroup_size, output[1]);
}

const Probe shader_probes[] = {
    PROBE(.name = "subnormals", .backends = ON_SHADERS,
          .question = "Are subnormal floats flushed to zero?", .build = arithmetic,
          .answer = subnormals),
    PROBE(.name = "literals", .backends = ON_SHADERS,
          .question = "Which is the smallest float literal to survive compilation?",
          .build = arithmetic, .answer = literals),
    PROBE(.name = "specials", .backends = ON_SHADERS,
          .question = "What becomes of NaN, infinity and -0?", .build = arithmetic,
          .answer = specials),
    PROBE(.name = "rounding", .backends = ON_SHADERS,
          .question = "How do floats round, and do multiply and add fuse?", .build = arithmetic,
          .answer = rounding),
    PROBE(.name = "mediump", .backends = ON_SHADERS, .question = "How wide is mediump really?",
          .build = arithmetic, .answer = mediump),
    PROBE(.name = "loops", .backends = ON_SHADERS, .question = "Are long loops cut short?",
          .build = long_loop, .answer = loops),
    PROBE(.name = "indexed-writes", .backends = ON_SHADERS,
          .question = "Does a write to a private array go where its index says?",
          .build = indexed_writes, .answer = written_elements),
    PROBE(.name = "subgroups", .backends = ON_VULKAN,
          .question = "How many invocations does a subgroup really have?", .build = subgroups,
          .answer = subgroup_sizes),
    {0},
};
