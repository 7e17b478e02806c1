#include "kernels/coverage.h"

struct Coverage {
    const Op *op;
    GArray *list;
};

const char *const caps_profile_names[] = {"native", "tiny", "half", "byte", "basic", NULL};

Caps caps_narrowed(Caps caps, CapsProfile profile)
{
    if (profile == CAPS_TINY) {
        caps.max_texture_side = 64;
        caps.max_workgroups = 64;
        caps.max_binding_words = 1 << 16;
        caps.max_view_texels = 1 << 16;
    }
    if (profile == CAPS_HALF || profile == CAPS_BYTE) {
        caps.blends_float32 = false;
        caps.blends_float16 &= profile == CAPS_HALF;
    }
    if (profile == CAPS_BASIC) {
        caps.software = runs_on(&caps, ON_CPU);
        caps.subgroup_arithmetic = false;
        caps.max_invocations = 128;
        caps.max_point_size = 1;
        caps.max_group = runs_on(&caps, ON_FEEDBACK) ? 32 : 16;
    }
    return caps;
}

static void add_problem(Coverage *coverage, Covered covered)
{
    static const unsigned affected[CAPS_COUNT] = {
        [CAPS_NATIVE] = ON_GPU | ON_CPU, [CAPS_TINY] = ON_GPU,  [CAPS_HALF] = ON_SCATTER,
        [CAPS_BYTE] = ON_SCATTER,        [CAPS_BASIC] = ON_GPU,
    };
    // Ops that share their functions share one list.
    if (covered.problem.op != coverage->op->code)
        return;
    if (!covered.backends)
        covered.backends = affected[covered.caps];
    // Compiling is most of a short run, so the quick level leaves most named variants out.
    if (covered.level == LEVEL_QUICK) {
        Covered usual = covered;
        usual.variants = "/(textbook|tuned)$";
        g_array_append_val(coverage->list, usual);
        for (BackendId backend = 0; backend < BACKEND_COUNT; backend++)
            usual.backends &= ~((unsigned)!backend_table[backend].opt_in << backend);
        usual.variants = "/textbook$";
        usual.is_core = true;
        g_array_append_val(coverage->list, usual);
        covered.level = LEVEL_DEFAULT;
        covered.is_core = true;
    }
    g_array_append_val(coverage->list, covered);
}

void coverage_add(Coverage *coverage, const size_t *sizes, Covered covered)
{
    for (; *sizes; sizes++) {
        covered.problem.n = *sizes;
        add_problem(coverage, covered);
    }
}

GArray *coverage_list(const Op *op)
{
    Coverage coverage = {.op = op, .list = g_array_new(false, false, sizeof(Covered))};
    if (op->cover)
        op->cover(&coverage);
    return coverage.list;
}

bool level_includes(Level level, Level member)
{
    return level == LEVEL_FULL || member == LEVEL_QUICK || member == level;
}
