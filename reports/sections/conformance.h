// What passed and what did not, by workload and backend.
#pragma once

#include "reports/sections/document.h"

typedef struct {
    const char *workload;
    BackendId backend;
    Tally tally;
    GPtrArray *notable; // of Result: all but the plain passes, failures first
    const char *anchor;
} GridCell;

// Of GridCell, a row of BACKEND_COUNT for each workload.
GPtrArray *conformance_cells(const Testbed *testbed, Arena *arena);

// Such as "5 passed, 1 failed", in which each case is counted once. The caller frees it.
char *grid_cell_words(const GridCell *cell);
void conformance_grid(Document *document, const Testbed *testbed, const GPtrArray *cells);
// The outcome of one case, its reason, and the command that runs it again.
void conformance_case(Document *document, const Result *result);
// The first few failures under a heading, or nothing.
void conformance_failures(Document *document, const Testbed *testbed);
// One case for each of the first few reasons for not running or not being checked.
void conformance_reasons(Document *document, const Testbed *testbed);
void conformance_probes(Document *document, const Testbed *testbed);

// For g_ptr_array_sort: failures, then known failures, then the rest.
int compare_failures_first(const void *left, const void *right);
