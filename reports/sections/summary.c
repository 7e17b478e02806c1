// The sections that the terminal and summary.md show, in order.
#include "reports/analysis/gate.h"
#include "reports/sections/conformance.h"
#include "reports/sections/overview.h"
#include "reports/sections/sections.h"

static void add_outcome(Document *document, const Testbed *testbed)
{
    g_autofree char *outcome = outcome_sentence(testbed);
    document_add(document, BLOCK_HEADING, "%s", outcome);
    overview_warnings(document, testbed);
}

static void add_run(Document *document, const Testbed *testbed, SummaryOrder order)
{
    // Frames, submission and transfers are there only if asked for, so they are the answer.
    static const Section *const sections[][6] = {
        [ANSWER_FIRST] = {&FRAMES_SECTION, &SUBMISSION_SECTION, &TRANSFERS_SECTION,
                          &FASTEST_SECTION, &TIMES_SECTION, &BREAK_EVEN_SECTION},
        [ANSWER_LAST] = {&BREAK_EVEN_SECTION, &FASTEST_SECTION, &TIMES_SECTION, &FRAMES_SECTION,
                         &SUBMISSION_SECTION, &TRANSFERS_SECTION},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(sections[order]); i++) {
        unsigned start = document->len;
        document_add(document, BLOCK_HEADING, "%s", sections[order][i]->heading);
        sections[order][i]->add(document, testbed);
        if (document->len == start + 1)
            g_ptr_array_remove_index(document, start);
    }
}

static void add_check(Document *document, const Testbed *testbed)
{
    conformance_probes(document, testbed);
    g_autoptr(Arena) arena = arena_new();
    document_add(document, BLOCK_HEADING, "Conformance");
    conformance_grid(document, testbed, conformance_cells(testbed, arena));
}

Document *summary_document(const Results *results, SummaryOrder order)
{
    Document *document = document_new();
    bool several = results->testbeds->len > 1;
    if (several) {
        document_add(document, BLOCK_TITLE, "gpgpu-bench: testbeds side by side");
        side_by_side(document, results);
    }
    for (EACH(const Testbed, testbed, results->testbeds)) {
        g_autofree char *subject =
            several ? g_strdup_printf("Testbed %u:", testbed->number) : g_strdup("gpgpu-bench");
        g_autofree char *name = testbed_name(testbed);
        document_add(document, BLOCK_TITLE, "%s %s on %s", subject,
                     testbed->is_check ? "check" : "run", name);
        overview_devices(document, testbed);
        if (order == ANSWER_FIRST)
            add_outcome(document, testbed);
        if (testbed->is_check)
            add_check(document, testbed);
        else
            add_run(document, testbed, order);
        conformance_failures(document, testbed);
        if (!testbed_is_judged(testbed))
            conformance_reasons(document, testbed);
        if (order == ANSWER_LAST)
            add_outcome(document, testbed);
    }
    return document;
}
