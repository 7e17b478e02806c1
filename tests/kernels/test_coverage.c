// What the list of checks holds, and that each of its plans keeps to its backend's rules.
#include "backends/glsl/intern.h"
#include "tests/kernels/made_up_devices.h"

static const char *kind_of(const Case *c, const char *variant)
{
    g_autofree char *kind = g_strjoin("/", c->op->workload, c->op->name, backend_names[c->backend],
                                      variant, type_name(c->problem.type), NULL);
    return intern(kind);
}

Test(coverage, has_5000_cases_over_every_op_type_and_algorithm_that_tuned_may_pick)
{
    g_autoptr(GArray) main_cells = check_cases(MAIN_BACKENDS, LEVEL_DEFAULT);
    cr_expect_geq(main_cells->len, 5000);
    g_autoptr(GArray) suite = check_cases(EVERY_BACKEND, LEVEL_DEFAULT);
    g_autoptr(GHashTable) kinds = g_hash_table_new(NULL, NULL);
    for (unsigned i = 0; i < suite->len; i++)
        g_hash_table_add(kinds, (void *)kind_of(case_at(suite, i), case_at(suite, i)->variant));

    g_autoptr(GArray) all = check_cases(
        EVERY_BACKEND " --size 1,2^26 --bins 1,65536 --grid 1x1,4000x4000", LEVEL_DEFAULT);
    for (unsigned i = 0; i < all->len; i++) {
        const Case *c = case_at(all, i);
        cr_expect(g_hash_table_contains(kinds, kind_of(c, c->variant)), "%s",
                  kind_of(c, c->variant));
        for (size_t device = 0; device < G_N_ELEMENTS(made_up_devices); device++) {
            Caps caps = caps_for(c, device);
            Choice choice = choice_default(c->op, c->variant, &c->problem, &caps);
            const char *picked = kind_of(c, choice.variant->name);
            cr_expect(g_hash_table_contains(kinds, picked), "%s", picked);
        }
    }
}

Test(coverage, each_level_holds_the_one_below)
{
    static const Level rising[] = {LEVEL_QUICK, LEVEL_DEFAULT, LEVEL_FULL};
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (size_t level = 0; level < G_N_ELEMENTS(rising); level++) {
        unsigned below = g_hash_table_size(seen);
        g_autoptr(GArray) cases = check_cases(EVERY_BACKEND, rising[level]);
        for (unsigned i = 0; i < cases->len; i++)
            g_hash_table_add(seen, case_id(case_at(cases, i)));
        cr_expect_gt(cases->len, below);
        cr_expect_eq(g_hash_table_size(seen), cases->len);
    }
}

Test(coverage, has_a_case_for_each_known_hazard)
{
    static const char *const hazards[][2] = {
        {"half-float blend stalls", "histogram/count/scatter/.*/2049/dist=constant.*caps=half"},
        {"half-float blend stalls", "histogram/count/scatter/.*/4097/dist=constant.*caps=half"},
        {"float blend stalls", "histogram/count/scatter/textbook/.*/16777217/dist=constant"},
        {"float blend stalls", "splat/bilinear/scatter/textbook/f32/75001/dist=constant"},
        {"float sums drift", "splat/heatmap/scatter/textbook/f32/131073/dist=constant"},
        {"point size limited", "splat/heatmap/scatter/textbook/.*caps=basic"},
        {"point clipping differs", "splat/heatmap/scatter/textbook/.*dist=edges/grid=31x17$"},
        {"float blending missing", "reduce/sum/scatter/.*caps=half"},
        {"float blending missing", "scan/.*/scatter/.*caps=half"},
        {"no float targets", "splat/.*/scatter/.*caps=byte"},
        {"integers carried as floats", "reduce/sum/scatter/textbook/u32/10002/dist=ramp"},
        {"indices carried as floats", "map/copy/scatter/.*/u32/8388611$"},
        {"indices carried as floats", "map/copy/fragment/.*/u32/16777219$"},
        {"mediump by default", "map/.*/fragment/.*/32769$"},
        {"mediump by default", "map/.*/fragment/.*/65537$"},
        {"inexact division", "histogram/.*/f32/.*dist=edges/bins=3$"},
        {"inexact division", "histogram/.*/f32/.*dist=edges/bins=6$"},
        {"inexact division", "histogram/.*/f32/.*dist=edges/bins=7$"},
        {"RGBA8 packing", "map/copy/fragment/.*/f32/.*dist=edges"},
        {"integer bits through a float path", "map/copy/scatter/.*/u32/.*dist=edges"},
        {"row alignment", "splat/.*grid=1x[2-9]"},
        {"row alignment", "splat/.*grid=3x[2-9]"},
        {"row alignment", "splat/.*grid=5x[2-9]"},
        {"dropped items land in a real bin", "histogram/count/scatter/.*dist=outside"},
        {"dropped items land in a real bin", "splat/.*/scatter/.*dist=outside"},
        {"point clipping differs", "splat/bilinear/scatter/.*dist=edges"},
        {"texture capacity", "map/.*/fragment/.*/16384/caps=tiny"},
        {"texture capacity", "map/.*/fragment/.*/16385/caps=tiny"},
        {"feedback buffer still bound", "scan/.*/feedback/textbook/u32/4$"},
        {"subgroup size assumed", "scan/.*/vulkan/wide/.*/257$"},
        {"subgroup size assumed", "scan/.*/vulkan/wide/.*/65537$"},
        {"look-back scan hangs", "scan/.*/vulkan/lookback/.*/131072/runs=200"},
        {"more than 65,535 workgroups", "/vulkan/textbook/.*/(16776961|16777219)$"},
        {"storage range exceeded", "/vulkan/.*/33554433$"},
        {"loops cut short", "histogram/count/fragment/textbook/.*/2097153/.*bins=1$"},
        {"loops cut short", "splat/.*/fragment/textbook/f32/2097153/grid=1x1"},
    };
    g_autoptr(GArray) suite = check_cases(EVERY_BACKEND, LEVEL_FULL);
    g_autofree char *ids = joined_ids(suite);
    for (size_t i = 0; i < G_N_ELEMENTS(hazards); i++)
        cr_expect(g_regex_match_simple(hazards[i][1], ids, G_REGEX_MULTILINE | G_REGEX_RAW, 0),
                  "%s: no case matches %s", hazards[i][0], hazards[i][1]);
}

static const char *broken_gles_rule(const Plan *plan, const Step *step, const Caps *caps)
{
    const PlanArray *target = plan_array_at(plan, step->target);
    if (target->role != ARRAY_SCRATCH || target->group > caps->max_group)
        return "writes an input, or too many words at once";
    if ((target->format == FORMAT_FLOAT32 && !caps->blends_float32) ||
        (target->format == FORMAT_FLOAT16 && !caps->blends_float16))
        return "uses a format that the device lacks";
    if (step->blend != BLEND_NONE && (step->kind != STEP_SCATTER || target->format == FORMAT_WORD))
        return "blends where it may not";
    for (size_t i = 0; i < MAX_BINDINGS; i++)
        if (step->bindings[i].array == step->target)
            return "reads its own target";
    return NULL;
}

static const char *broken_compute_rule(const Plan *plan, const Step *step, const Caps *caps)
{
    for (size_t i = 0; i < MAX_BINDINGS && step->bindings[i].array; i++) {
        const Binding *binding = &step->bindings[i];
        if (binding->offset >= plan_array_at(plan, binding->array)->words)
            return "binds a range past its array";
    }
    return step->extent > caps->max_workgroups ? "has too many workgroups" : NULL;
}

static const char *broken_rule(const Case *c, const Plan *plan, const Caps *caps)
{
    unsigned allowed = 1U << STEP_CLEAR | (unsigned)runs_compute(caps) << STEP_COMPUTE |
                       (unsigned)runs_on(caps, ON_GLES) << STEP_GATHER |
                       (unsigned)runs_on(caps, ON_SCATTER) << STEP_SCATTER |
                       (unsigned)runs_on(caps, ON_CPU) << STEP_HOST;
    const char *broken = NULL;
    bool blends = false;
    for (size_t i = 0; i < plan->steps->len && !broken; i++) {
        const Step *step = plan_step_at(plan, i);
        if (step->kind == STEP_SUBMIT || step->kind == STEP_READBACK)
            continue;
        blends |= step->blend != BLEND_NONE;
        if (!(allowed >> step->kind & 1))
            broken = "has a step of another backend's kind";
        else if (runs_compute(caps))
            broken = broken_compute_rule(plan, step, caps);
        else if (runs_on(caps, ON_GLES))
            broken = broken_gles_rule(plan, step, caps);
    }
    bool accumulates =
        !c->op->on_request &&
        g_strv_contains((const char *[]){"reduce", "histogram", "splat", NULL}, c->op->workload);
    if (c->backend == BACKEND_SCATTER && accumulates && caps->blends_float32 && !blends)
        return "never blends";
    if (plan->output_words != shapes_output_words(c->op->shapes(&c->problem)))
        return "leaves the host to finish the job";
    return broken;
}

Test(coverage, every_plan_keeps_to_its_backends_rules)
{
    g_autoptr(GArray) suite = check_cases(EVERY_BACKEND, LEVEL_DEFAULT);
    for (unsigned i = 0; i < suite->len; i++) {
        const Case *c = case_at(suite, i);
        g_autofree char *id = case_id(c);
        for (size_t device = 0; device < G_N_ELEMENTS(made_up_devices); device++) {
            Caps caps = caps_for(c, device);
            Choice choice = choice_default(c->op, c->variant, &c->problem, &caps);
            g_autoptr(Plan) plan = choice_plan(&choice, &c->problem, &caps);
            if (plan->lacks && c->op->on_request)
                continue;
            const char *broken = plan->lacks ? plan->lacks : broken_rule(c, plan, &caps);
            if (broken)
                cr_assert_fail("%s on made-up device %zu: %s", id, device, broken);
        }
    }
}
