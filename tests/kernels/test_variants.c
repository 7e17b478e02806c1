// The variants on the real drivers.
#include "bench/cases/tuning.h"
#include "tests/support/cases.h"

#include <math.h>

enum { SIZES_A_PROBLEM = 4, MAX_SIZE_BITS = 13 };

TestSuite(variants, .fini = close_devices);

static void expect_pass(const Case *c, const TuningEntry *tuning)
{
    g_autoptr(CaseRun) run = case_run_new(device_for(c->backend), c, tuning);
    g_autofree char *options = case_options(c);
    g_autofree char *knobs = tuning ? properties_words(tuning->parameters, NULL) : NULL;
    cr_expect_eq(run_case(run), STATUS_PASS, "check %s %s: %s", options, knobs ? knobs : "",
                 run->reason);
}

Test(variants, every_cell_passes_as_textbook_and_tuned)
{
    g_autoptr(GArray) cases = run_cases(EVERY_BACKEND " --size 1001 --grid 9x7");
    cr_assert_eq(cases->len, 5 * (5 * 2 + 1));
    for (unsigned i = 0; i < cases->len; i++)
        if (is_built(case_at(cases, i)->backend))
            expect_pass(case_at(cases, i), NULL);
}

static unsigned below(GRand *random, size_t limit)
{
    return (unsigned)g_rand_int_range(random, 0, (int)limit);
}

// From 1 to 2^bits, with small numbers as likely as large ones.
static uint32_t any_magnitude(GRand *random, unsigned bits)
{
    return (uint32_t)exp2(g_rand_double_range(random, 0, bits));
}

static void choose_problem(GRand *random, Case *c)
{
    Problem *problem = &c->problem;
    problem->op = c->op->code;
    do
        problem->type = below(random, TYPE_COUNT);
    while (!(c->op->types >> problem->type & 1));
    c->caps = below(random, CAPS_COUNT);
    if (c->op->takes_bins) {
        problem->bins = any_magnitude(random, 11);
        double lo = g_rand_double_range(random, -50, 50);
        case_set_range(c, (Bounds){lo, lo + any_magnitude(random, 20)});
    }
    if (c->op->takes_grid) {
        problem->grid_width = any_magnitude(random, 5);
        problem->grid_height = any_magnitude(random, 5);
    }
    if (c->op->takes_radius)
        problem->radius = any_magnitude(random, 4) - 1;
    if (c->op->takes_steps) {
        problem->steps = any_magnitude(random, 3);
        problem->submit = below(random, SUBMIT_READBACK + 1);
    }
}

static TuningEntry *choose_knobs(GRand *random, const Variant *variant, Arena *arena)
{
    Choice choice = choice_of(variant);
    for (size_t i = 0; i < MAX_KNOBS && variant->knobs[i].name; i++) {
        size_t count = 1;
        while (variant->knobs[i].choices[count])
            count++;
        choice.knobs[i].value = variant->knobs[i].choices[below(random, count)];
    }
    return tuning_entry_new(&choice, arena);
}

// A problem costs a compile, and further sizes of it next to nothing. But sizes are part of a
// user's shaders, and the pipeline has several.
static void try_variant(Case c, const Variant *variant)
{
    g_autofree char *name = g_strjoin("/", c.op->name, backend_names[c.backend], c.variant,
                                      g_getenv("TEST_SEED"), NULL);
    g_autoptr(GRand) random = g_rand_new_with_seed(g_str_hash(name));
    choose_problem(random, &c);
    g_autoptr(Arena) arena = arena_new();
    const TuningEntry *knobs = choose_knobs(random, variant, arena);
    for (unsigned i = 0; i < (c.op == &map_pipeline_op ? 1 : SIZES_A_PROBLEM); i++) {
        c.problem.n = any_magnitude(random, MAX_SIZE_BITS);
        c.dist = below(random, DIST_COUNT);
        c.seed = g_rand_int(random);
        expect_pass(&c, knobs);
    }
}

// Any text in TEST_SEED gives other problems. A user's kernel brings its own, and a float transfer
// path need not keep every generated value.
Test(variants, each_passes_at_random_sizes_parameters_and_knobs)
{
    for (const Op *const *op = ops; *op; op++)
        for (const Variant *variant = (*op)->variants;
             variant->name && op_has_tuned(*op) && !(*op)->takes_kernel; variant++)
            for (BackendId backend = 0; backend < BACKEND_COUNT; backend++)
                if (variant->backends >> backend & 1 && is_built(backend) && !variant->unlisted)
                    try_variant((Case){*op, backend, variant->name}, variant);
}
