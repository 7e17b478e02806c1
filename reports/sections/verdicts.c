#include "reports/sections/verdicts.h"

GPtrArray *shown_verdicts(const Testbed *testbed)
{
    GPtrArray *verdicts = testbed_verdicts(testbed);
    g_ptr_array_set_size(verdicts, (int)MIN(verdicts->len, MAX_VERDICTS));
    return verdicts;
}

static void add_name(GString *names, const Result *result)
{
    text_list_add(names, ", ", "%s", backend_names[result->key.backend]);
    if (!g_str_equal(result->key.variant, "tuned"))
        g_string_append_printf(names, " %s", result->key.variant);
}

char *winners_words(const Ranking *ranking, const Winners *winners)
{
    if (!winners->winner)
        return g_strdup(NOT_MEASURED);
    GString *names = g_string_new(NULL);
    add_name(names, winners->winner);
    size_t winner_length = names->len;
    for (BackendId backend = 0; backend < BACKEND_COUNT; backend++)
        if (winners->tied[backend] && backend != winners->winner->key.backend)
            add_name(names, ranking->best[backend]);
    if (names->len > winner_length)
        g_string_append(names, " (tie)");
    return g_string_free(names, false);
}

static NumberText time_ratio(const Result *slower, const Result *faster)
{
    return text_ratio(dispatch_ms(slower).median / dispatch_ms(faster).median);
}

NumberText ratio_or_tie(const Result *a, const Result *b)
{
    bool differ = estimate_clearly_below(dispatch_ms(a), dispatch_ms(b)) ||
                  estimate_clearly_below(dispatch_ms(b), dispatch_ms(a));
    return differ ? time_ratio(a, b) : (NumberText){.text = "tie"};
}

char *cost_without_compute_words(const Ranking *ranking)
{
    const Result *compute = ranking->with_compute;
    const Result *without = ranking->without_compute.winner;
    if (!compute || !without)
        return g_strdup(NOT_MEASURED);
    if (estimate_clearly_below(dispatch_ms(compute), dispatch_ms(without)))
        return g_strdup_printf("%s the time", time_ratio(without, compute).text);
    if (estimate_clearly_below(dispatch_ms(without), dispatch_ms(compute)))
        return g_strdup_printf("nothing (%s faster)", time_ratio(compute, without).text);
    return g_strdup("nothing (a tie)");
}

static void add_slowdown(GString *clauses, const Verdict *verdict, BackendId backend)
{
    const char *name = backend_names[backend];
    const Result *worst = verdict->worst.best[backend];
    const Result *usual = verdict->usual_beside_worst.best[backend];
    if (!result_is_timed(worst))
        text_list_add(clauses, " and ", "%s has no timing (%s)", name, result_absence(worst));
    else if (!result_is_timed(usual))
        text_list_add(clauses, " and ", "%s takes %s", name,
                      text_ms(dispatch_ms(worst).median).text);
    else if (estimate_clearly_below(dispatch_ms(usual), dispatch_ms(worst)))
        text_list_add(clauses, " and ", "%s takes %s as long", name, time_ratio(worst, usual).text);
    else
        text_list_add(clauses, " and ", "%s is no slower", name);
}

char *worst_case_words(const Verdict *verdict)
{
    const Ranking *worst = &verdict->worst;
    if (!worst->problem)
        return NULL;
    g_autoptr(GString) slowdowns = g_string_new(NULL);
    const Result *winner = verdict->usual.overall.winner;
    const Result *without = verdict->usual.without_compute.winner;
    add_slowdown(slowdowns, verdict, winner->key.backend);
    if (without && without != winner)
        add_slowdown(slowdowns, verdict, without->key.backend);
    g_autofree char *fastest = winners_words(worst, &worst->overall);
    return g_strdup_printf("On %s data at %s, %s. Fastest there: %s.", worst->group.cases[0]->dist,
                           text_size(worst->group.n).text, slowdowns->str, fastest);
}

static void add_problem(Block *table, const Ranking *ranking)
{
    table_add(table, TONE_PLAIN, "%s", ranking->problem->label);
    table_add(table, TONE_PLAIN, "%s", text_size(ranking->group.n).text);
}

static void add_fastest(Document *document, const Testbed *testbed)
{
    static const char *const headings[] = {
        "problem", "n", "fastest", "fastest without compute", "going without costs", NULL};
    g_autoptr(GPtrArray) verdicts = shown_verdicts(testbed);
    if (verdicts->len == 0)
        return;
    Block *table = document_add_table(document, headings, NULL);
    for (EACH(const Verdict, verdict, verdicts)) {
        const Ranking *usual = &verdict->usual;
        add_problem(table, usual);
        table_take(table, TONE_PLAIN, winners_words(usual, &usual->overall));
        table_take(table, TONE_PLAIN, winners_words(usual, &usual->without_compute));
        table_take(table, TONE_PLAIN, cost_without_compute_words(usual));
        g_autofree char *worst = worst_case_words(verdict);
        if (worst)
            document_add(document, BLOCK_PARAGRAPH, "Worst case for %s: %s", usual->problem->label,
                         worst);
    }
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

static void add_time_row(Block *table, const Ranking *ranking, BackendList backends)
{
    add_problem(table, ranking);
    for (const BackendId *id = backends.ids; id < backends.ids + backends.count; id++)
        table_add_time(table, ranking->best[*id], ranking->overall.tied[*id]);
}

static void add_times(Document *document, const Testbed *testbed)
{
    g_autoptr(GPtrArray) verdicts = testbed_verdicts(testbed);
    if (verdicts->len == 0)
        return;
    BackendList backends = testbed_backends(testbed, ON_GPU | ON_CPU);
    Block *table =
        document_add_backend_table(document, (const char *[]){"problem", "n", NULL}, backends);
    for (unsigned i = 0; i < MIN(verdicts->len, MAX_VERDICTS); i++) {
        const Verdict *verdict = verdicts->pdata[i];
        add_time_row(table, &verdict->usual, backends);
        if (verdict->worst.problem)
            add_time_row(table, &verdict->worst, backends);
    }
    document_add(document, BLOCK_CAPTION,
                 "Median dispatch of the fastest variant that did not fail. † Launch-bound: "
                 "within 2× of an empty dispatch.");
    if (verdicts->len > MAX_VERDICTS)
        document_add(document, BLOCK_CAPTION,
                     "These are the first %d of %u problems; results.csv has them all.",
                     MAX_VERDICTS, verdicts->len);
}

const Section FASTEST_SECTION = {.heading = "Which technique", .add = add_fastest};
const Section TIMES_SECTION = {.heading = "Dispatch time", .add = add_times};
