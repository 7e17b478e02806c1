// Checks and times one case, and writes it as a program that stands alone.
#pragma once

#include "backends/export.h"
#include "bench/execute/executor.h"

typedef struct {
    ExportTarget target;
    const char *folder;
    const TuningEntry *tuning; // may be NULL
} ExportOptions;

// Writes nothing unless the case passes, or is unchecked. From then on a software device is planned
// for as hardware.
Outcome *export_case(Executor *executor, Case c, ExportOptions options, Arena *arena);
