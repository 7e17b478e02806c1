// What a whole comparison comes to. The exit status and the headline both follow from it.
#include "reports/regression/compare/model.h"

typedef struct {
    size_t regressions;
    size_t suspects; // see phase_is_suspect
    size_t gpu_cases, judged, judged_on_gpu;
    size_t verdicts[VERDICT_FASTER + 1]; // of gated phases
    size_t kinds[DIFF_KIND_COUNT];       // of the cases that have none
} Counts;

// Results of `check` hold no times, so between two of them a status is all there is to judge.
static bool only_statuses(const RunDiff *diff)
{
    return diff->base->is_check && diff->new->is_check;
}

static void count_case(Counts *counts, const RunDiff *diff, const CaseDiff *c)
{
    bool timed = false;
    for (Phase phase = 0; phase < MAIN_PHASE_COUNT; phase++) {
        Change change = c->changes[phase];
        if (!gate_holds(diff->rules, phase) || change.count == 0)
            continue;
        timed = true;
        counts->verdicts[change.verdict]++;
        counts->regressions += phase_regresses(diff, c, phase);
        counts->suspects += phase_is_suspect(diff, c, phase);
    }
    counts->kinds[c->kind] += !timed;
    counts->regressions += kind_regresses(c->kind);

    const Result *result = c->new ? c->new : c->base;
    bool on_gpu = result && result->key.backend != BACKEND_CPU;
    bool judged = c->kind == DIFF_COMPARED &&
                  (only_statuses(diff) || change_has_interval(c->changes[PHASE_DISPATCH]));
    counts->gpu_cases += on_gpu;
    counts->judged += judged;
    counts->judged_on_gpu += judged && on_gpu;
}

static Counts count_cases(const RunDiff *diff)
{
    Counts counts = {.regressions = diff->failures};
    for (EACH(const CaseDiff, c, diff->cases))
        count_case(&counts, diff, c);
    return counts;
}

// Why finding no regression does not show that there is none, or NULL if it does.
static const char *reason_not_judged(const RunDiff *diff, const Counts *counts)
{
    if (diff->base->partial || diff->new->partial)
        return "a run was interrupted";
    if (counts->gpu_cases > 0 && counts->judged_on_gpu == 0)
        return only_statuses(diff) ? "no GPU case was compared"
                                   : "no GPU case's time has an interval";
    if (counts->judged == 0)
        return only_statuses(diff) ? "no case was compared" : "no case's time has an interval";
    return counts->suspects > 0 ? "a time looks far slower and is undecided" : NULL;
}

Judgement run_diff_judgement(const RunDiff *diff)
{
    Counts counts = count_cases(diff);
    if (counts.regressions > 0)
        return JUDGED_FAILED;
    return reason_not_judged(diff, &counts) ? NOT_JUDGED : JUDGED_PASSED;
}

static char *count_words(const Counts *counts)
{
    GString *words = g_string_new(NULL);
    for (size_t i = G_N_ELEMENTS(counts->verdicts); i-- > 0;)
        if (counts->verdicts[i])
            text_list_add(words, ", ", "%zu %s", counts->verdicts[i], VERDICT_NAMES[i]);
    for (DiffKind i = 0; i < DIFF_KIND_COUNT; i++)
        if (counts->kinds[i])
            text_list_add(words, ", ", "%zu %s", counts->kinds[i],
                          i == DIFF_COMPARED   ? "passing without timings"
                          : i == DIFF_TOO_SLOW ? "now too slow to run"
                                               : DIFF_KIND_NAMES[i]);
    if (words->len == 0)
        g_string_append(words, "no cases");
    return g_string_free(words, false);
}

void run_diff_add_headline(Document *document, const RunDiff *diff)
{
    Counts counts = count_cases(diff);
    g_autofree char *words = count_words(&counts);
    const char *reason = reason_not_judged(diff, &counts);
    const char *clear = only_statuses(diff) ? "No new failure found" : "No regression found";
    if (counts.regressions > 0)
        document_add(document, BLOCK_HEADING, "%zu regression%s: %s", counts.regressions,
                     text_plural(counts.regressions), words);
    else if (reason)
        document_add(document, BLOCK_HEADING, "Not judged, as %s: %s", reason, words);
    else if (counts.judged < diff->cases->len)
        document_add(document, BLOCK_HEADING, "%s in the %zu of %u cases that could be judged: %s",
                     clear, counts.judged, diff->cases->len, words);
    else
        document_add(document, BLOCK_HEADING, "%s: %s", clear, words);
}
