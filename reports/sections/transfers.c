// Which way to the device and back is fastest.

#include "reports/sections/verdicts.h"

static bool any_rival(const Result *result, SizeGroup group, ChangeVerdict verdict)
{
    for (size_t i = 0; i < group.count; i++)
        if (group.cases[i] != result && result_is_timed(group.cases[i]) &&
            compare_costs(result, group.cases[i], SITUATION_TRANSFERS).verdict == verdict)
            return true;
    return false;
}

static bool is_unbeaten(const Result *result, SizeGroup group)
{
    return cost_ms(result, SITUATION_TRANSFERS) > 0 && !any_rival(result, group, VERDICT_SLOWER);
}

static void add_answer(Document *document, const ProblemGroup *problem)
{
    SizeGroup largest = {0};
    for (SizeGroup group = {0}; problem_next_size(problem, &group);) {
        for (size_t i = 0; i < group.count; i++)
            largest = result_is_timed(group.cases[i]) ? group : largest;
    }
    g_autofree const Result **cases = g_new(const Result *, largest.count);
    SizeGroup winners = {.cases = cases};
    g_autoptr(GString) names = g_string_new(NULL);
    bool is_open = false;
    for (size_t i = 0; i < largest.count; i++) {
        const Result *result = largest.cases[i];
        if (!is_unbeaten(result, largest))
            continue;
        text_list_add(names, ", ", "%s %s", backend_names[result->key.backend],
                      result->key.variant);
        is_open |= any_rival(result, winners, VERDICT_UNDECIDED);
        cases[winners.count++] = result;
    }
    if (winners.count > 1)
        g_string_append(names, is_open ? " (undecided)" : " (tie)");
    if (winners.count > 0)
        document_add(document, BLOCK_PARAGRAPH, "Fastest round trip for %s at %s: %s.",
                     problem->label, text_size(largest.n).text, names->str);
}

static void add_phase(Block *table, const Result *result, Phase phase)
{
    // Upload and readback each move the values once, and the dispatch reads and writes them.
    double bytes = phase == PHASE_DISPATCH ? result->outcome.bytes : result->outcome.bytes / 2;
    double ms = result->timing.ms[phase].median;
    table_add(table, TONE_PLAIN, "%s", text_ms(ms).text);
    table_add(table, TONE_MUTED, "%s", text_number(giga_per_second(bytes, ms), 3).text);
}

static void add_size_group(Block *table, SizeGroup group)
{
    for (size_t i = 0; i < group.count; i++) {
        const Result *result = group.cases[i];
        table_add(table, TONE_PLAIN, "%s", i == 0 ? text_size(group.n).text : "");
        table_add_backend(table, result->key.backend);
        table_add(table, TONE_PLAIN, "%s", result->key.variant);
        if (!result_is_timed(result)) {
            table_add_absence(table, result)->span = table->columns - 3;
            continue;
        }
        add_phase(table, result, PHASE_UPLOAD);
        add_phase(table, result, PHASE_DISPATCH);
        add_phase(table, result, PHASE_READBACK);
        table_add(table, is_unbeaten(result, group) ? TONE_BEST : TONE_PLAIN, "%s",
                  text_ms(cost_ms(result, SITUATION_TRANSFERS)).text);
    }
}

static void add_transfers(Document *document, const Testbed *testbed)
{
    static const char *const headings[] = {"n",    "backend",    "path", "upload",
                                           "GB/s", "dispatch",   "GB/s", "readback",
                                           "GB/s", "round trip", NULL};
    unsigned shown = 0;
    for (unsigned i = 0; i < testbed->problems->len && shown < MAX_VERDICTS; i++) {
        const ProblemGroup *problem = testbed->problems->pdata[i];
        if (!problem_is_transfer(problem))
            continue;
        add_answer(document, problem);
        Block *table = document_add_table(document, headings, NULL);
        for (SizeGroup group = {0}; problem_next_size(problem, &group);)
            add_size_group(table, group);
        shown++;
    }
    if (shown > 0)
        document_add(document, BLOCK_CAPTION,
                     "Median times to send n floats, copy them on the device and read them back. "
                     "A path ending in -pbo reads through a pack buffer and a fence.");
}

const Section TRANSFERS_SECTION = {.heading = "Transfer paths", .add = add_transfers};
