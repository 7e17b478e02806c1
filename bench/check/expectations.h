// What `check` is told to expect, in the file formats of deqp-runner.
#pragma once

#include "bench/cases/case.h"
#include "bench/check/patterns.h"
#include "reports/load/load.h"

typedef struct {
    GHashTable *expected;      // what the baseline says, by id
    GHashTable *required;      // ids; NULL without a case list
    GPtrArray *skips, *flakes; // patterns
} Gate;

// Lists of paths; each may be NULL.
typedef struct {
    GStrv expectations, skips, flakes, caselist;
} GateFiles;

bool gate_load(Gate *gate, const GateFiles *files, GError **error);
void gate_clear(Gate *gate);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Gate, gate_clear)

bool gate_skips(const Gate *gate, const char *id);
// Whether this outcome is a failure that the baseline does not list, and so worth a second try.
bool gate_is_surprised(const Gate *gate, const char *id, Status status);
// The record's `gate` field for an outcome, or NULL where the status says it all.
const char *gate_judge(const Gate *gate, const char *id, Status status);
// A number that changes with anything that the files say of this case.
int gate_rules(const Gate *gate, const char *id);
