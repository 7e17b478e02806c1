#include "kernels/costs.h"

#define LIST(name) &name##_op,

const Op *const ops[] = {OP_LIST(LIST) NULL};
const char *const dist_names[] = {"uniform", "clustered", "constant", "whole",
                                  "ramp",    "edges",     "outside",  NULL};

Shapes shapes_like_input(const Problem *problem)
{
    return (Shapes){.inputs = 1,
                    .element_words = 1,
                    .output_type = problem->type,
                    .output_columns = problem->n};
}

const Op *op_find(const char *workload, const char *name)
{
    for (const Op *const *op = ops; *op; op++)
        if (g_str_equal((*op)->workload, workload) && (!name || g_str_equal((*op)->name, name)))
            return *op;
    return NULL;
}

bool op_maps_grid(const Op *op)
{
    return op->takes_grid && op->shapes(&(Problem){.grid_width = 1}).element_words == 1;
}

bool op_takes_points(const Op *op)
{
    return op->takes_grid && !op_maps_grid(op);
}

const Variant *variant_find(const Op *op, BackendId backend, const char *name)
{
    for (const Variant *variant = op->variants; variant->name; variant++)
        if (variant->backends >> backend & 1 && g_str_equal(variant->name, name))
            return variant;
    return NULL;
}

bool variant_competes(const Variant *variant, BackendId backend)
{
    return variant->backends >> backend & 1 && !variant->unlisted && !variant->for_checks;
}

bool op_has_tuned(const Op *op)
{
    const Variant *variant = op->variants;
    while (variant->name && !variant->suits)
        variant++;
    return variant->name != NULL;
}

Choice choice_of(const Variant *variant)
{
    Choice choice = {.variant = variant};
    for (size_t i = 0; i < MAX_KNOBS; i++)
        choice.knobs[i] = (Symbol){variant->knobs[i].name, variant->knobs[i].choices[0]};
    return choice;
}

Choice choice_default(const Op *op, const char *variant, const Problem *problem, const Caps *caps)
{
    if (g_str_equal(variant, "tuned") && runs_on(caps, ON_GPU))
        return choice_of(tuned_variant(op, problem, caps));
    const Variant *found = variant_find(op, caps->backend, variant);
    g_assert(found);
    return choice_of(found);
}

void choice_build(const Choice *choice, Build build)
{
    build.variant = choice->variant;
    build.knobs = choice->knobs;
    choice->variant->build(&build);
}

Plan *choice_plan(const Choice *choice, const Problem *problem, const Caps *caps)
{
    Plan *plan = plan_new();
    choice_build(choice, (Build){.plan = plan, .problem = problem, .caps = caps});
    return plan;
}

ArrayId build_part(const Build *whole, const Op *op, Problem problem, ArrayId input)
{
    problem.op = op->code;
    bool textbook = g_str_equal(whole->variant->name, "textbook");
    Choice choice = choice_default(op, textbook ? "textbook" : "tuned", &problem, whole->caps);
    choice_build(
        &choice,
        (Build){.plan = whole->plan, .problem = &problem, .caps = whole->caps, .input = input});
    return whole->plan->output;
}

uint32_t build_knob(const Build *build, const char *name)
{
    for (const Symbol *knob = build->knobs; knob->name; knob++)
        if (g_str_equal(knob->name, name))
            return knob->value;
    if (build->knobs->name)
        g_error("the variant has no knob called %s", name);
    return 1;
}
