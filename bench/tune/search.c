#include "bench/tune/search.h"

#include "bench/process/interleaved_timing.h"

#define BUDGET_MS 60.0
#define WORTHWHILE_GAIN 1.05
#define HOPELESS_LOSS 3.0

typedef struct {
    WorkerPool *pool;
    const Case *c;
    double deadline_ms;
    Choice best;
    double best_ms, gain;
    Finding *finding;
} Search;

// `choice` is NULL for the default. With no `limit_ms` the case is only checked.
static const TimedCase *add_choice(const Search *search, Batch *batch, const Case *c,
                                   const Choice *choice, double limit_ms)
{
    TimingRules timing = {
        .budget_ms = BUDGET_MS, .patience_ms = 2 * limit_ms, .dispatch_only = true};
    TimedCase *timed = batch_add(batch, search->pool, c, limit_ms > 0 ? &timing : NULL);
    timed->request.tuning = choice ? tuning_entry_new(choice, batch->arena) : NULL;
    timed->request.limit_ms = limit_ms;
    return timed;
}

static bool passed(const Search *search, const TimedCase *timed)
{
    Status status = timed->outcome ? timed->outcome->status : STATUS_SKIPPED;
    search->finding->wrong +=
        status != STATUS_PASS && status != STATUS_SKIPPED && status != STATUS_UNSUPPORTED;
    return status == STATUS_PASS;
}

// How many times faster the candidate is than the best, side by side; 0 if it does not pass.
static double speedup(const Search *search, const Choice *candidate)
{
    g_auto(Batch) batch = batch_new();
    const TimedCase *tried = add_choice(search, &batch, search->c, candidate,
                                        MAX(HOPELESS_LOSS * search->best_ms, BUDGET_MS));
    const TimedCase *best =
        add_choice(search, &batch, search->c, &search->best, 1e3 * search->pool->setup.timeout_s);
    batch_run(&batch, NULL, NULL);
    if (!passed(search, tried) || !passed(search, best))
        return 0;
    return outcome_dispatch_ms(best->outcome) / outcome_dispatch_ms(tried->outcome);
}

// The size that is timed is an even one, so a winner must also pass where tails are ragged.
static bool passes_awkward_sizes(const Search *search, const Choice *choice)
{
    static const size_t sizes[] = {1, 4099, 65537};
    g_auto(Batch) batch = batch_new();
    for (size_t i = 0; i < G_N_ELEMENTS(sizes); i++) {
        Case c = *search->c;
        c.problem.n = sizes[i];
        c.files[0] = c.files[1] = c.file_hash = NULL;
        c.dist = i == 1 ? DIST_EDGES : DIST_UNIFORM;
        add_choice(search, &batch, &c, choice, 0);
    }
    batch_run(&batch, NULL, NULL);
    for (unsigned i = 0; i < batch.cases->len; i++)
        if (!passed(search, batch_at(&batch, i)))
            return false;
    return true;
}

// The machine is noisy, so a candidate has to win twice. Returns its first ratio.
static double try_candidate(Search *search, const Choice *candidate)
{
    if (clock_ms() > search->deadline_ms || interrupted())
        return 0;
    search->finding->tried++;
    double first = speedup(search, candidate);
    double gain = first > WORTHWHILE_GAIN ? speedup(search, candidate) : 0;
    gain = MIN(gain, first);
    if (gain > WORTHWHILE_GAIN && passes_awkward_sizes(search, candidate)) {
        search->best = *candidate;
        search->best_ms /= gain;
        search->gain *= gain;
    }
    return first;
}

// One knob at a time, from the best settings found so far for this algorithm.
static void try_knobs(Search *search, Choice start)
{
    for (size_t k = 0; k < MAX_KNOBS; k++) {
        uint32_t first = start.knobs[k].value;
        for (const uint32_t *value = start.variant->knobs[k].choices; *value; value++) {
            Choice candidate = start;
            candidate.knobs[k].value = *value;
            if (*value != first)
                try_candidate(search, &candidate);
        }
        if (search->best.variant == start.variant)
            start = search->best;
    }
}

// Returns the algorithm that it took, or NULL if it did not pass.
static const Variant *time_default(Search *search, Arena *arena)
{
    g_auto(Batch) batch = batch_new();
    const TimedCase *usual =
        add_choice(search, &batch, search->c, NULL, search->deadline_ms - clock_ms());
    batch_run(&batch, NULL, NULL);
    if (!passed(search, usual)) {
        search->finding->trouble =
            arena_line(arena, usual->outcome ? usual->outcome->reason : "interrupted");
        return NULL;
    }
    search->best_ms = outcome_dispatch_ms(usual->outcome);
    return variant_find(search->c->op, search->c->backend, usual->outcome->algorithm);
}

Finding search_cell(DeviceSet *devices, const Case *c, double deadline_ms, Arena *arena)
{
    ApiId api = backend_api(c->backend);
    if (!devices->by_api[api])
        return (Finding){.trouble = devices->trouble[api], .wrong = devices->broken[api]};
    if (clock_ms() > deadline_ms)
        return (Finding){.trouble = "the time was spent"};
    Finding finding = {.tried = 1};
    Search search = {
        .pool = &devices->pool, .c = c, .deadline_ms = deadline_ms, .gain = 1, .finding = &finding};
    const Variant *picked = time_default(&search, arena);
    if (!picked)
        return finding;
    search.best = choice_of(picked);

    // Algorithms matter more than knobs, so they go first. One that comes close gets its knobs
    // tried.
    g_autoptr(GPtrArray) promising = g_ptr_array_new();
    g_ptr_array_add(promising, (void *)picked);
    for (const Variant *variant = c->op->variants; variant->name; variant++) {
        Choice candidate = choice_of(variant);
        if (variant_is_candidate(variant, c->backend) && variant != picked &&
            try_candidate(&search, &candidate) > 1 / HOPELESS_LOSS)
            g_ptr_array_insert(promising, search.best.variant == variant ? 0 : -1, (void *)variant);
    }
    for (unsigned i = 0; i < promising->len; i++)
        try_knobs(&search, choice_of(promising->pdata[i]));

    finding.entry = tuning_entry_new(&search.best, arena);
    finding.entry->cell = arena_take(arena, tuning_cell(c->op, c->backend));
    finding.entry->replaces = picked->name;
    finding.entry->measured_on = arena_take(arena, case_id(c));
    finding.entry->gain = search.gain;
    return finding;
}
