// The parts of a report that the terminal, summary.md and the page share.
#pragma once

#include "reports/sections/document.h"

// `add` adds nothing if no case of the testbed bears on it.
typedef struct {
    const char *heading;
    void (*add)(Document *document, const Testbed *testbed);
} Section;

extern const Section ANSWER_SECTION, TIMES_SECTION, BREAK_EVEN_SECTION, FRAMES_SECTION,
    SUBMISSION_SECTION, TRANSFERS_SECTION;

// The fewest facts that tell a testbed from all the others. The caller frees the text.
char *testbed_distinction(const Results *results, const Testbed *testbed);
// The testbeds' devices, their times on the problems that they share, and where they disagree.
void side_by_side(Document *document, const Results *results);

// Where to say whether all was right: a terminal is read from the bottom, and a pull request from
// the top.
typedef enum { OUTCOME_FIRST, OUTCOME_LAST } SummaryOrder;

Document *summary_document(const Results *results, SummaryOrder order);
