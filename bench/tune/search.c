#include "bench/tune/search.h"

#include "bench/cases/tuning.h"
#include "bench/process/interleaved_timing.h"
#include "bench/process/outcomes.h"

#define DUEL_BUDGET_MS 60.0
#define WORTHWHILE_GAIN 1.05
#define HOPELESS_LOSS 3.0

typedef struct {
    Rig *rig;
    const Case *c;
    double deadline_ms;
    Choice best;
    double best_ms;
    Finding *finding;
} Search;

void finding_clear(Finding *finding)
{
    json_decref(finding->entry);
    g_free(finding->trouble);
}

// `choice` is NULL for the default. With no `limit_ms` the case is only checked.
static void enter(GArray *entrants, const Case *c, const Choice *choice, double limit_ms)
{
    Entrant entrant = {backend_api(c->backend),
                       json_pack("{ss so so*}", "do", "begin", "case", case_to_json(c), "tuning",
                                 choice ? tuning_entry(choice, NULL) : NULL)};
    if (limit_ms > 0)
        json_object_update_new(entrant.request,
                               json_pack("{sf s{sf sf sb}}", "limit_ms", limit_ms, "timing",
                                         "budget_ms", DUEL_BUDGET_MS, "patience_ms", 2 * limit_ms,
                                         "dispatch_only", true));
    g_array_append_val(entrants, entrant);
}

static const json_t *outcome_at(const GArray *entrants, unsigned index)
{
    return g_array_index(entrants, Entrant, index).outcome;
}

static bool passed(const Search *search, const json_t *outcome)
{
    Status status = outcome ? outcome_status(outcome) : STATUS_SKIPPED;
    search->finding->wrong +=
        status != STATUS_PASS && status != STATUS_SKIPPED && status != STATUS_UNSUPPORTED;
    return status == STATUS_PASS;
}

// How many times faster the challenger is than the best, side by side; 0 if it does not pass.
static double duel(const Search *search, const Choice *challenger)
{
    g_autoptr(GArray) entrants = entrants_new();
    double limit_ms = MAX(HOPELESS_LOSS * search->best_ms, DUEL_BUDGET_MS);
    enter(entrants, search->c, challenger, limit_ms);
    enter(entrants, search->c, &search->best, 1e3 * search->rig->timeout_s);
    contest_run(search->rig, entrants, NULL, NULL);
    if (!passed(search, outcome_at(entrants, 0)) || !passed(search, outcome_at(entrants, 1)))
        return 0;
    return outcome_dispatch(outcome_at(entrants, 1)).median /
           outcome_dispatch(outcome_at(entrants, 0)).median;
}

// The size that is timed is a kind one, so a winner must also pass where tails are ragged.
static bool passes_awkward_sizes(const Search *search, const Choice *choice)
{
    static const size_t sizes[] = {1, 4099, 65537};
    g_autoptr(GArray) entrants = entrants_new();
    for (size_t i = 0; i < G_N_ELEMENTS(sizes); i++) {
        Case c = *search->c;
        c.problem.n = sizes[i];
        c.files[0] = c.files[1] = c.file_hash = NULL;
        c.dist = i == 1 ? DIST_EDGES : DIST_UNIFORM;
        enter(entrants, &c, choice, 0);
    }
    contest_run(search->rig, entrants, NULL, NULL);
    for (unsigned i = 0; i < entrants->len; i++)
        if (!passed(search, outcome_at(entrants, i)))
            return false;
    return true;
}

// The machine is noisy, so a challenger has to win twice. Returns its first ratio.
static double challenge(Search *search, const Choice *challenger)
{
    if (clock_ms() > search->deadline_ms || interrupted())
        return 0;
    search->finding->tried++;
    double first = duel(search, challenger);
    double gain = first > WORTHWHILE_GAIN ? duel(search, challenger) : 0;
    gain = MIN(gain, first);
    if (gain > WORTHWHILE_GAIN && passes_awkward_sizes(search, challenger)) {
        search->best = *challenger;
        search->best_ms /= gain;
        search->finding->gain *= gain;
    }
    return first;
}

// One knob at a time, from the best settings found so far for this algorithm.
static void turn_knobs(Search *search, Choice start)
{
    for (size_t k = 0; k < MAX_KNOBS; k++) {
        uint32_t first = start.knobs[k].value;
        for (const uint32_t *value = start.variant->knobs[k].choices; *value; value++) {
            Choice challenger = start;
            challenger.knobs[k].value = *value;
            if (*value != first)
                challenge(search, &challenger);
        }
        if (search->best.variant == start.variant)
            start = search->best;
    }
}

Finding search_cell(Rig *rig, const Case *c, double deadline_ms)
{
    Finding finding = {.gain = 1, .tried = 1};
    Search search = {rig, c, deadline_ms, .finding = &finding};
    g_autoptr(GArray) entrants = entrants_new();
    ApiId api = backend_api(c->backend);
    if (!rig->devices[api]) {
        finding.trouble = g_strdup(rig->trouble[api]);
        finding.wrong = rig->trouble_status[api] == STATUS_ERROR;
        return finding;
    }
    if (clock_ms() > deadline_ms) {
        finding.trouble = g_strdup("the time was spent");
        return finding;
    }
    enter(entrants, c, NULL, deadline_ms - clock_ms());
    contest_run(rig, entrants, NULL, NULL);
    const json_t *usual = outcome_at(entrants, 0);
    if (!passed(&search, usual)) {
        finding.trouble = g_strdup(usual ? json_text_at(usual, "reason") : "interrupted");
        return finding;
    }
    const Variant *picked = variant_find(c->op, c->backend, json_text_at(usual, "algorithm"));
    search.best = choice_of(picked);
    search.best_ms = outcome_dispatch(usual).median;

    // Algorithms matter more than knobs, so they go first. One that comes close gets its knobs
    // tried.
    g_autoptr(GPtrArray) promising = g_ptr_array_new();
    g_ptr_array_add(promising, (void *)picked);
    for (const Variant *variant = c->op->variants; variant->name; variant++) {
        Choice challenger = choice_of(variant);
        if (variant->backends >> c->backend & 1 && variant != picked && !variant->unlisted &&
            !g_str_equal(variant->name, "textbook") &&
            challenge(&search, &challenger) > 1 / HOPELESS_LOSS)
            g_ptr_array_insert(promising, search.best.variant == variant ? 0 : -1, (void *)variant);
    }
    for (unsigned i = 0; i < promising->len; i++)
        turn_knobs(&search, choice_of(promising->pdata[i]));

    g_autofree char *id = case_id(c);
    finding.entry = tuning_entry(&search.best, picked->name);
    json_object_update_new(finding.entry,
                           json_pack("{ss sf}", "measured_on", id, "gain", finding.gain));
    return finding;
}
