// From what size each GPU backend beats the CPU.

#include "reports/analysis/break_even.h"
#include "reports/sections/verdicts.h"

#include <math.h>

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
            table_add(table, TONE_MUTED, wins->known ? "at no size" : NOT_MEASURED)->span =
                SITUATION_COUNT - situation;
            return;
        }
        if (wins->to == even->largest)
            table_add(table, TONE_GOOD, "from %s", text_size(wins->from).text);
        else
            table_add_sizes(table, TONE_PLAIN, "only ", wins->from, wins->to);
    }
}

// Only a backend that wins somewhere gets a row. Makes the table on first use.
static void add_rows(Document *document, Block **table, const ProblemGroup *problem)
{
    static const char *const headings[] = {"problem",    "backend", "resident", "with transfers",
                                           "cold start", "repeats", "measured", NULL};
    BackendList gpu = testbed_backends(problem_first_case(problem)->testbed, ON_GPU);
    const char *label = problem->label;
    for (unsigned i = 0; i < gpu.count; i++) {
        BreakEven even = break_even(problem, gpu.ids[i]);
        if (even.wins[SITUATION_RESIDENT].to == 0)
            continue;
        *table = *table ? *table : document_add_table(document, headings, NULL);
        table_add(*table, TONE_PLAIN, "%s", label);
        label = "";
        table_add_backend(*table, gpu.ids[i]);
        add_wins(*table, &even);
        add_repeats(*table, &even);
        table_add_sizes(*table, TONE_MUTED, "", even.smallest, even.largest);
    }
}

static void add_break_even(Document *document, const Testbed *testbed)
{
    g_autoptr(GPtrArray) verdicts = shown_verdicts(testbed);
    Block *table = NULL;
    for (EACH(const Verdict, verdict, verdicts))
        add_rows(document, &table, verdict->usual.problem);
    if (table)
        document_add(document, BLOCK_CAPTION,
                     "The size from which the backend beats the CPU: when data stays resident on "
                     "the device, with upload and readback every time, and from a cold start with "
                     "setup too. Repeats: how many runs at the largest size pay for the setup, "
                     "resident / with transfers. A backend that is not listed was not shown to "
                     "win at any size.");
}

const Section BREAK_EVEN_SECTION = {.heading = "Break-even against the CPU", .add = add_break_even};
