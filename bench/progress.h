// Progress on standard error: one line that changes on a terminal, and a line now and then
// elsewhere.
#pragma once

#include "bench/case.h"

typedef struct {
    unsigned done, total;
    double weight_done, weight_total;
    double start_ms, shown_ms;
    bool terminal;
} Progress;

Progress progress_start(const GArray *cases);
void progress_show(Progress *progress, const Case *current);
void progress_count(Progress *progress, const Case *finished);
void progress_end(const Progress *progress);
