#include "kernels/workload.h"

// clang-format off
#define WORKLOADS(X)                                                                               \
    X(map) X(primes) X(life) X(transfer) X(custom) X(stencil)                                      \
    X(reduce) X(pi)                                                                                \
    X(scan) X(compact)                                                                             \
    X(histogram)                                                                                   \
    X(splat) X(particles)
// clang-format on

#define DECLARE(name) extern const Workload name##_workload;
#define LIST(name) &name##_workload,

WORKLOADS(DECLARE)
const Workload *const workloads[] = {WORKLOADS(LIST) NULL};

const char *const dist_names[] = {"uniform", "clustered", "constant", "whole",
                                  "ramp",    "edges",     "outside",  NULL};

const Workload *workload_find(const char *name)
{
    const Workload *const *workload = workloads;
    while (*workload && !g_str_equal((*workload)->name, name))
        workload++;
    return *workload;
}

const Workload *workload_with_op(const char *name, const char *op)
{
    for (const Workload *const *workload = workloads; *workload; workload++)
        if (g_str_equal((*workload)->name, name) && g_strv_contains((*workload)->ops, op))
            return *workload;
    return workload_find(name);
}

const Variant *variant_find(const Workload *workload, BackendId backend, const char *name)
{
    for (const Variant *variant = workload->variants; variant->name; variant++)
        if (variant->backends >> backend & 1 && g_str_equal(variant->name, name))
            return variant;
    return NULL;
}

Choice choice_of(const Variant *variant)
{
    Choice choice = {variant};
    for (size_t i = 0; i < MAX_KNOBS; i++)
        choice.knobs[i] = (Symbol){variant->knobs[i].name, variant->knobs[i].choices[0]};
    return choice;
}

Choice choice_default(const Workload *workload, const char *variant, const Problem *problem,
                      const Caps *caps)
{
    if (g_str_equal(variant, "tuned") && caps->backend != BACKEND_CPU)
        variant = workload->pick(problem, caps);
    const Variant *found = variant_find(workload, caps->backend, variant);
    g_assert(found);
    return choice_of(found);
}

Plan *choice_plan(const Choice *choice, const Problem *problem, const Caps *caps)
{
    Plan *plan = plan_new();
    choice->variant->build(&(Build){plan, problem, caps, choice->knobs});
    return plan;
}

ArrayId build_part(const Build *whole, const char *workload, const char *variant, Problem problem,
                   ArrayId input)
{
    Choice choice = choice_default(workload_find(workload), variant, &problem, whole->caps);
    choice.variant->build(&(Build){whole->plan, &problem, whole->caps, choice.knobs, input});
    return whole->plan->output;
}

uint32_t build_knob(const Build *build, const char *name)
{
    for (const Symbol *knob = build->knobs; knob->name; knob++)
        if (g_str_equal(knob->name, name))
            return knob->value;
    g_error("the variant has no knob called %s", name);
}
