// Progress on standard error: one line that changes on a terminal, and a line now and then
// elsewhere.
#pragma once

#include "bench/cases/case.h"

typedef struct {
    unsigned done, total;
    double weight_done, weight_total;
    double start_ms, shown_ms;
    bool terminal;
} Progress;

// One line on what is about to run, so that a size that was misread shows at once.
void progress_announce(const GArray *cases);
Progress progress_start(const GArray *cases);
void progress_show(Progress *progress, const Case *current);
void progress_count(Progress *progress, const Case *finished);
void progress_end(const Progress *progress);
