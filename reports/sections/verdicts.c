#include "reports/sections/verdicts.h"

GPtrArray *shown_verdicts(const Testbed *testbed)
{
    GPtrArray *verdicts = testbed_verdicts(testbed);
    g_ptr_array_set_size(verdicts, (int)MIN(verdicts->len, MAX_VERDICTS));
    return verdicts;
}

char *winners_words(const Ranking *ranking, const Winners *winners)
{
    if (!winners->winner)
        return g_strdup(NOT_MEASURED);
    GString *names = g_string_new(NULL);
    for (BackendId backend = 0; backend < BACKEND_COUNT; backend++) {
        if (!(winners->unbeaten >> backend & 1))
            continue;
        const char *last_joint = winners->is_open ? " or " : " and ";
        text_list_add(names, winners->unbeaten >> backend == 1 ? last_joint : ", ", "%s",
                      backend_names[backend]);
        if (!g_str_equal(ranking->best[backend]->key.variant, "tuned"))
            g_string_append_printf(names, " %s", ranking->best[backend]->key.variant);
    }
    if (!winners->is_open && winners->unbeaten != 1U << winners->winner->key.backend)
        g_string_append(names, " (tie)");
    return g_string_free(names, false);
}

NumberText ratio_or_tie(const Result *a, const Result *b)
{
    Change change = compare_costs(a, b, SITUATION_RESIDENT);
    NumberText words = {.text = "tie"};
    if (change.verdict != VERDICT_SAME)
        g_snprintf(words.text, sizeof words.text, "%s%s",
                   change.verdict == VERDICT_UNDECIDED ? "perhaps " : "",
                   text_ratio(change.ratio).text);
    return words;
}

static void add_worst_time(GString *clauses, const Verdict *verdict, BackendId backend)
{
    const Result *worst = verdict->worst.best[backend];
    const Result *usual = verdict->usual_beside_worst.best[backend];
    text_list_add(clauses, ", and ", "%s ", backend_names[backend]);
    if (!result_is_timed(worst)) {
        g_string_append_printf(clauses, "has no timing (%s)", result_absence(worst));
        return;
    }
    g_string_append_printf(clauses, "takes %s", text_ms(dispatch_ms(worst).median).text);
    if (result_is_timed(usual))
        g_string_append_printf(clauses, " instead of %s", text_ms(dispatch_ms(usual).median).text);
}

char *worst_case_words(const Verdict *verdict)
{
    const Ranking *worst = &verdict->worst;
    if (!worst->problem)
        return NULL;
    g_autoptr(GString) times = g_string_new(NULL);
    const Result *winner = verdict->usual.overall.winner;
    const Result *without = verdict->usual.without_compute.winner;
    add_worst_time(times, verdict, winner->key.backend);
    if (without && without != winner)
        add_worst_time(times, verdict, without->key.backend);
    g_autofree char *fastest = winners_words(worst, &worst->overall);
    return g_strdup_printf("On %s elements of %s data, %s. Fastest there: %s.",
                           text_size(worst->group.n).text, worst->group.cases[0]->dist, times->str,
                           fastest);
}

void table_add_sizes(Block *table, Tone tone, const char *lead, uint64_t from, uint64_t to)
{
    if (from == to)
        table_add(table, tone, "%s%s", lead, text_size(from).text);
    else
        table_add(table, tone, "%s%s to %s", lead, text_size(from).text, text_size(to).text);
}

NumberText time_or_absence(const Result *result)
{
    NumberText number;
    g_snprintf(number.text, sizeof number.text, "%s%s",
               result_is_timed(result) ? text_ms(dispatch_ms(result).median).text
                                       : result_absence(result),
               result && result_is_launch_bound(result) ? " †" : "");
    return number;
}

Cell *table_add_absence(Block *table, const Result *result)
{
    Tone tone = result && status_is_failure(result->outcome.status) ? TONE_BAD : TONE_MUTED;
    return table_add(table, tone, "%s", result_absence(result));
}

void table_add_time(Block *table, const Result *result, bool is_best)
{
    if (result_is_timed(result))
        table_add(table, is_best ? TONE_BEST : TONE_PLAIN, "%s", time_or_absence(result).text);
    else
        table_add_absence(table, result);
}

// Returns whether any time is marked as launch-bound.
static bool add_time_row(Block *table, const Ranking *ranking, BackendList backends)
{
    table_add(table, TONE_PLAIN, "%s", ranking->problem->label);
    table_add(table, TONE_PLAIN, "%s", text_size(ranking->group.n).text);
    bool is_marked = false;
    for (const BackendId *id = backends.ids; id < backends.ids + backends.count; id++) {
        const Result *result = ranking->best[*id];
        table_add_time(table, result, ranking->overall.unbeaten >> *id & 1);
        is_marked |= result && result_is_launch_bound(result);
    }
    return is_marked;
}

static void add_times(Document *document, const Testbed *testbed)
{
    g_autoptr(GPtrArray) verdicts = testbed_verdicts(testbed);
    unsigned count = verdicts->len;
    if (count == 0)
        return;
    g_ptr_array_set_size(verdicts, (int)MIN(count, MAX_VERDICTS));
    BackendList backends = testbed_backends(testbed, ON_GPU | ON_CPU);
    Block *table = document_add_backend_table(
        document, (const char *[]){"problem", "elements", NULL}, backends);
    bool is_marked = false;
    for (EACH(const Verdict, verdict, verdicts)) {
        is_marked |= add_time_row(table, &verdict->usual, backends);
        if (verdict->worst.problem)
            is_marked |= add_time_row(table, &verdict->worst, backends);
    }
    document_add(document, BLOCK_CAPTION,
                 "The median time of one run, at the largest size that most backends reached.%s",
                 is_marked ? " † Mostly the cost of starting: within 2× of a run with no work."
                           : "");
    if (count > MAX_VERDICTS)
        document_add(document, BLOCK_CAPTION,
                     "These are the first %d of %u problems; the CSV files have them all.",
                     MAX_VERDICTS, count);
}

const Section TIMES_SECTION = {.heading = "Dispatch time", .add = add_times};
