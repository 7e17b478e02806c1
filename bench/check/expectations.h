// What `check` is told to expect, in the file formats of deqp-runner.
#pragma once

#include "bench/cases/case.h"
#include "bench/check/patterns.h"
#include "reports/load/results_reader.h"

typedef struct {
    GHashTable *expected;      // what the baseline says, by id
    GHashTable *required;      // ids; NULL without a case list
    GPtrArray *skips, *flakes; // patterns
} Expectations;

// Lists of paths; each may be NULL.
typedef struct {
    GStrv expectations, skips, flakes, caselist;
} ExpectationFiles;

bool expectations_load(Expectations *gate, const ExpectationFiles *files, GError **error);
void expectations_clear(Expectations *gate);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Expectations, expectations_clear)

bool expectations_skips(const Expectations *gate, const char *id);
// Whether this outcome is a failure that the baseline does not list, and so worth a second try.
bool expectations_are_surprised(const Expectations *gate, const char *id, Status status);
// The record's `gate` field for an outcome, or NULL where the status says it all.
const char *expectations_judge(const Expectations *gate, const char *id, Status status);
// A number that changes with anything that the files say of this case.
int expectations_rules(const Expectations *gate, const char *id);
