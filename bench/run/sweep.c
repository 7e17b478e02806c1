#include "bench/run/sweep.h"

#include "bench/cases/case_matrix.h"
#include "bench/cases/parameters.h"

// Sizes up to this always run. From it on, time goes by size, and any may be that of the verdict.
enum { LARGE_SIZE = IN_BROWSER ? 1 << 20 : 1 << 18, SIZE_STEP = 4 };

// Small sizes time only the browser's calls, yet their samples take as long as any. The largest
// would not fit in its memory.
static bool suits_a_browser(size_t n)
{
    return n == 1 << 12 || (n >= 1 << 16 && n <= 1 << 24);
}

static void add_algorithms_of(Case c, GArray *cases)
{
    for (const Variant *variant = c.op->variants; variant->name; variant++) {
        c.variant = variant->name;
        if (variant_is_candidate(variant, c.backend) && !variant->shown)
            g_array_append_val(cases, c);
    }
}

void sweep_fit(GArray *cases, const DeviceSet *devices, bool add_algorithms)
{
    g_autoptr(GArray) all = g_array_copy(cases);
    g_array_set_size(cases, 0);
    for (unsigned i = 0; i < all->len; i++) {
        const Case *c = case_at(all, i);
        if (IN_BROWSER && !suits_a_browser(c->problem.n))
            continue;
        bool is_hardware = device_set_is_hardware(devices, backend_api(c->backend));
        if (is_hardware || c->problem.n <= SOFTWARE_SWEEP_END)
            g_array_append_vals(cases, c, 1);
        if (is_hardware && add_algorithms && c->backend != BACKEND_CPU &&
            c->problem.n >= LARGE_SIZE && g_str_equal(c->variant, "tuned"))
            add_algorithms_of(*c, cases);
    }
}

// Those that are still to come, by their problems of the greatest size.
static unsigned count_series(const GArray *cases, unsigned first)
{
    unsigned count = 0;
    size_t greatest = 0;
    for (unsigned i = first; i < cases->len; i++) {
        const Case *c = case_at(cases, i);
        count = c->problem.n > greatest ? 0 : count;
        greatest = MAX(greatest, c->problem.n);
        count += c->problem.n == greatest && (i == first || !case_same_problem(c, c - 1));
    }
    return count;
}

bool sweep_budget_allows(SweepBudget *budget, const GArray *cases, unsigned first)
{
    const Case *c = case_at(cases, first);
    double now = clock_ms();
    if (c->op != budget->last.op || c->problem.n <= budget->last.problem.n) {
        // Time that a series leaves over goes to the later ones.
        budget->series_end_ms = now + (budget->end_ms - now) / count_series(cases, first);
        budget->is_spent = false;
    } else if (c->problem.n > LARGE_SIZE) {
        double predicted_ms = SIZE_STEP * (now - budget->last_start_ms);
        budget->is_spent |= now + predicted_ms > budget->series_end_ms;
    }
    budget->last = *c;
    budget->last_start_ms = now;
    return !budget->is_spent;
}
