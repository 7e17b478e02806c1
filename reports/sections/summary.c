// The sections that the terminal and summary.md show, in order.
#include "reports/analysis/gate.h"
#include "reports/sections/conformance.h"
#include "reports/sections/overview.h"
#include "reports/sections/sections.h"

static void add_run(Document *document, const Testbed *testbed)
{
    // Frames, submission and transfers are there only if asked for, so they are the answer.
    static const Section *const sections[] = {&FRAMES_SECTION,     &SUBMISSION_SECTION,
                                              &TRANSFERS_SECTION,  &ANSWER_SECTION,
                                              &BREAK_EVEN_SECTION, &TIMES_SECTION};
    for (size_t i = 0; i < G_N_ELEMENTS(sections); i++) {
        unsigned start = document->len;
        document_add(document, BLOCK_HEADING, "%s", sections[i]->heading);
        sections[i]->add(document, testbed);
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

static void add_testbed(Document *document, const Testbed *testbed, SummaryOrder order)
{
    g_autofree char *outcome = outcome_sentence(testbed);
    // A run that went well opens on its answer.
    bool leads =
        order == OUTCOME_FIRST && (testbed->is_check || outcome_tone(testbed) != TONE_GOOD);
    if (leads)
        document_add(document, BLOCK_HEADING, "%s", outcome);
    else if (testbed_fails(testbed))
        document_add(document, BLOCK_WARNING, "Something failed; see the end of this summary.");
    overview_warnings(document, testbed);
    if (testbed->is_check)
        add_check(document, testbed);
    else
        add_run(document, testbed);
    document_add(document, BLOCK_HEADING, "Devices");
    overview_devices(document, testbed);
    conformance_failures(document, testbed);
    if (!testbed_is_judged(testbed))
        conformance_reasons(document, testbed);
    if (!leads)
        document_add(document, BLOCK_HEADING, "%s", outcome);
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
        g_autofree char *name =
            several ? testbed_distinction(results, testbed) : testbed_name(testbed);
        if (several)
            document_add(document, BLOCK_TITLE, "Testbed %u: %s", testbed->number, name);
        else
            document_add(document, BLOCK_TITLE, "gpgpu-bench %s on %s",
                         testbed->is_check ? "check" : "run", name);
        add_testbed(document, testbed, order);
    }
    return document;
}
