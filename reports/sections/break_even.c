// From what size each GPU backend beats the CPU.

#include "reports/analysis/break_even.h"
#include "reports/sections/verdicts.h"

#include <math.h>

static void add_sizes(Block *table, Tone tone, const char *lead, uint64_t from, uint64_t to)
{
    if (from == to)
        table_add(table, tone, "%s%s", lead, text_size(from).text);
    else
        table_add(table, tone, "%s%s to %s", lead, text_size(from).text, text_size(to).text);
}

static void add_repeats(Block *table, const BreakEven *even)
{
    if (isnan(even->repeats_resident))
        table_add(table, TONE_MUTED, even->wins[SITUATION_COLD].known ? "never" : NOT_MEASURED);
    else
        table_add(table, TONE_PLAIN, "%s / %s", text_count(even->repeats_resident).text,
                  isnan(even->repeats_with_transfers)
                      ? "never"
                      : text_count(even->repeats_with_transfers).text);
}

// A loss in one situation is a loss in those after it, so one cell covers them all.
static void add_wins(Block *table, const BreakEven *even)
{
    for (Situation situation = 0; situation < SITUATION_COUNT; situation++) {
        const Wins *wins = &even->wins[situation];
        if (wins->to == 0) {
            table_add(table, TONE_MUTED,
                      wins->known ? "not within the sizes measured" : NOT_MEASURED)
                ->span = SITUATION_COUNT - situation;
            return;
        }
        if (wins->to == even->largest)
            table_add(table, TONE_GOOD, "from %s", text_size(wins->from).text);
        else
            add_sizes(table, TONE_PLAIN, "only ", wins->from, wins->to);
    }
}

static bool loses_throughout(const BreakEven *even, const BreakEven *over_sizes_of)
{
    return even->largest > 0 && even->wins[SITUATION_RESIDENT].to == 0 &&
           even->smallest == over_sizes_of->smallest && even->largest == over_sizes_of->largest;
}

// Makes the table on first use. Where every backend loses over the same sizes, one row says so.
static void add_rows(Document *document, Block **table, const ProblemGroup *problem)
{
    static const char *const headings[] = {"problem",    "backend", "resident", "with transfers",
                                           "cold start", "repeats", "measured", NULL};
    static const char *const all[] = {[2] = "both", "all three", "all four", "all five", "all six"};
    BackendList gpu = testbed_backends(problem_first_case(problem)->testbed, ON_GPU);
    BreakEven evens[BACKEND_COUNT] = {0};
    bool all_lose = gpu.count > 1;
    for (unsigned i = 0; i < gpu.count; i++) {
        evens[i] = break_even(problem, gpu.ids[i]);
        all_lose &= loses_throughout(&evens[i], &evens[0]);
    }
    const char *label = problem->label;
    for (unsigned i = 0; i < (all_lose ? 1 : gpu.count); i++) {
        const BreakEven *even = &evens[i];
        if (even->largest == 0)
            continue;
        *table = *table ? *table : document_add_table(document, headings, NULL);
        table_add(*table, TONE_PLAIN, "%s", label);
        label = "";
        if (all_lose)
            table_add(*table, TONE_PLAIN, "%s",
                      gpu.count < G_N_ELEMENTS(all) ? all[gpu.count] : "all");
        else
            table_add_backend(*table, gpu.ids[i]);
        add_wins(*table, even);
        add_repeats(*table, even);
        add_sizes(*table, TONE_MUTED, "", even->smallest, even->largest);
    }
}

static void add_break_even(Document *document, const Testbed *testbed)
{
    g_autoptr(GPtrArray) verdicts = shown_verdicts(testbed);
    Block *table = NULL;
    for (EACH(const Verdict, verdict, verdicts))
        add_rows(document, &table, verdict->usual.problem);
    if (!table && verdicts->len > 0 && testbed->devices[API_CPU])
        document_add(document, BLOCK_PARAGRAPH,
                     "No problem was timed on both the cpu backend and another.");
    else if (table)
        document_add(document, BLOCK_CAPTION,
                     "The size from which the backend clearly beats the CPU: when data stays "
                     "resident on the device, with upload and readback every time, and from a cold "
                     "start with setup too. Repeats: how many dispatches at the largest size pay "
                     "for the setup, resident / with transfers.");
}

const Section BREAK_EVEN_SECTION = {.heading = "Break-even against the CPU", .add = add_break_even};
