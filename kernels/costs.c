#include "kernels/costs.h"

#include "backends/api.h"

#include <math.h>

enum {
    TILE_FRAGMENTS = 1024, // the fewest that a software rasteriser gives to a core
    FIRST_STEPS = 64,
    STEP_GROWTH = 8,
};

char *step_cost_name(const Step *step)
{
    // These make a shader another program, with costs of its own.
    static const char *const modes[] = {"BILINEAR", "BLENDED",     "BYTE_PLANES", "LOCAL_CELLS",
                                        "SPREADS",  "TEXEL_QUADS", NULL};
    GString *name = g_string_new(step->shader ? step->shader : step_kind_name(step->kind));
    for (const Symbol *define = step->defines; define->name; define++)
        if (define->value && g_strv_contains(modes, define->name))
            g_string_append_printf(name, " %s=%u", define->name, define->value);
    return g_string_free(name, false);
}

// Vertices, clears and copies stay on one core.
static size_t cores_used(const Step *step, const Caps *caps)
{
    size_t parts = runs_on(caps, ON_FRAGMENT) ? div_up(step->extent, TILE_FRAGMENTS) : step->extent;
    return runs_on(caps, ON_VERTEX) ? 1 : MAX(MIN(parts, caps->threads), 1);
}

// Workgroups would not do, since some plans lengthen them with the input.
static size_t items(const Step *step)
{
    for (size_t i = 0; i < MAX_BINDINGS && step->kind == STEP_COMPUTE; i++)
        if (step->bindings[i].stream)
            return step->bindings[i].words;
    return step->extent;
}

void step_terms(const Plan *plan, const Step *step, const Caps *caps, double counts[TERM_COUNT])
{
    double cores = (double)cores_used(step, caps);
    double words = (double)step_work(plan, step);
    counts[TERM_PASS] = 1;
    counts[TERM_ITEM] = (double)items(step) / cores;
    counts[TERM_WORD] = words / cores;
    counts[TERM_DEPTH] = step->extent ? words / (double)step->extent : 0;
}

static const Cost *find_cost(const Step *step, BackendId backend)
{
    g_autofree char *name = step_cost_name(step);
    const Cost *other_mode = NULL; // stands in for a mode too rare to have been timed
    for (const Cost *cost = measured_costs; cost->name; cost++) {
        if (cost->backend == backend && g_str_equal(cost->name, name))
            return cost;
        if (cost->backend == backend && step->shader && g_str_has_prefix(cost->name, step->shader))
            other_mode = cost;
    }
    return other_mode;
}

// The compute backends all run the same shaders. Without float blending scatter may sort, in vertex
// shaders that were timed on feedback.
static const Cost *step_cost(const Step *step, const Caps *caps)
{
    const Cost *cost = find_cost(step, runs_compute(caps) ? BACKEND_VULKAN : caps->backend);
    bool may_sort = runs_on(caps, ON_SCATTER) && !caps->blends_float32;
    return !cost && may_sort ? find_cost(step, BACKEND_FEEDBACK) : cost;
}

double plan_predicted_ns(const Plan *plan, const Caps *caps)
{
    double ns = 0;
    for (size_t i = 0; i < plan->steps->len; i++) {
        const Cost *cost = step_cost(plan_step_at(plan, i), caps);
        if (!cost)
            return NAN;
        double counts[TERM_COUNT];
        step_terms(plan, plan_step_at(plan, i), caps, counts);
        for (Term term = 0; term < TERM_COUNT; term++)
            ns += counts[term] * cost->ns[term];
    }
    return ns;
}

static bool can_run(const Plan *plan, const Caps *caps)
{
    for (size_t i = 0; i < plan->steps->len && runs_compute(caps); i++)
        if (!step_fits(plan, plan_step_at(plan, i), caps, &(LimitNames){"", "", ""}, NULL))
            return false;
    return !plan->lacks;
}

typedef struct {
    const Op *op;
    const Problem *problem;
    const Caps *caps;
    bool by_time; // among all the algorithms; or else by words, among those that suit the device
} Search;

static bool suits(const Variant *variant, const Caps *caps)
{
    return variant->suits & (caps->software ? SUITS_SOFTWARE : SUITS_HARDWARE);
}

static bool is_in(Search search, const Variant *variant)
{
    return variant_competes(variant, search.caps->backend) &&
           (search.by_time || suits(variant, search.caps));
}

// Of the first `max_steps` steps. Infinite if the device cannot run them.
static double cost_of(Search search, const Variant *variant, size_t max_steps, bool *is_whole)
{
    Choice choice = choice_of(variant);
    g_autoptr(Plan) plan = plan_new();
    plan->max_steps = max_steps;
    choice_build(&choice, (Build){.plan = plan, .problem = search.problem, .caps = search.caps});
    *is_whole = plan->steps->len < max_steps;
    if (!can_run(plan, search.caps))
        return INFINITY;
    return search.by_time ? plan_predicted_ns(plan, search.caps) : (double)plan_work(plan);
}

// A hopeless plan may have many thousands of steps. So each is cut short, which can only lower its
// cost, and they are lengthened until the cheapest is whole. NULL if a cost is unknown.
static const Variant *cheapest(Search search)
{
    const Variant *best = NULL;
    bool best_is_whole = false;
    for (size_t max_steps = FIRST_STEPS; !best_is_whole; max_steps *= STEP_GROWTH) {
        double least = INFINITY;
        best_is_whole = true;
        best = NULL;
        for (const Variant *variant = search.op->variants; variant->name; variant++) {
            bool is_whole = true;
            double cost =
                is_in(search, variant) ? cost_of(search, variant, max_steps, &is_whole) : INFINITY;
            if (isnan(cost))
                return NULL;
            // Two names may have one plan.
            bool wins_tie = best && !suits(best, search.caps) && suits(variant, search.caps);
            if (cost < least || (cost == least && wins_tie)) {
                best = variant;
                best_is_whole = is_whole;
                least = cost;
            }
        }
    }
    return best;
}

const Variant *tuned_variant(const Op *op, const Problem *problem, const Caps *caps)
{
    Search search = {op, problem, caps, .by_time = caps->software && !op->has_users_shaders};
    const Variant *best = search.by_time ? cheapest(search) : NULL;
    if (best)
        return best;

    search.by_time = false;
    const Variant *first = NULL;
    unsigned suited = 0;
    for (const Variant *variant = op->variants; variant->name; variant++)
        if (is_in(search, variant) && suited++ == 0)
            first = variant;
    best = suited > 1 ? cheapest(search) : NULL;
    return best ? best : first;
}
