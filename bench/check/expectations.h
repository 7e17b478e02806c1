// What `check` is told to expect, in the file formats of deqp-runner.
#pragma once

#include "bench/check/patterns.h"
#include "reports/model/record.h"

typedef struct {
    GHashTable *expected;      // what the baseline says, by id
    GHashTable *required;      // ids; NULL without a case list
    GPtrArray *skips, *flakes; // patterns
} Expectations;

// Lists of paths; each may be NULL.
typedef struct {
    GStrv expectations, skips, flakes, caselist;
} ExpectationFiles;

bool expectations_load(Expectations *expectations, const ExpectationFiles *files, GError **error);
void expectations_clear(Expectations *expectations);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Expectations, expectations_clear)

// Whether the baseline or the case list has it.
bool expectations_name(const Expectations *expectations, const char *id);
bool expectations_skips(const Expectations *expectations, const char *id);
// Whether this outcome is a failure that the baseline does not list, and so worth a second try.
bool expectations_are_surprised(const Expectations *expectations, const char *id, Status status);
Gate expectations_judge(const Expectations *expectations, const char *id, Status status);
// A number that changes with anything that the Expectations in `data` say of this case.
int expectations_rules(const void *data, const char *id);
