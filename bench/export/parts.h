// What the files of this folder share.
#pragma once

#include "backends/export.h"
#include "bench/execute/case_run.h"

typedef struct {
    Export *export;
    const CaseRun *run; // which has passed
    Case asked;         // as the user selected it
    const char *title;  // has none of the user's text
    bool on_software;
    double dispatch_ms;
    Arena *arena;
} ExportedCase;

static inline const ExportArray *export_array_at(const GArray *arrays, unsigned index)
{
    return &g_array_index(arrays, ExportArray, index);
}

// caller_arrays.c
void list_caller_arrays(const ExportedCase *exported);
// The example's inputs and expected results, under data/.
void add_data(const ExportedCase *exported);
// Whether some of its arrays share an input of the plan, or the result.
bool are_packed(const ExportedCase *exported);

// c_files.c
// The header, the example and the Makefile; and kernel_run, at the end of kernel.c.
void add_c_files(const ExportedCase *exported);

// readme.c
void add_readme(const ExportedCase *exported);
