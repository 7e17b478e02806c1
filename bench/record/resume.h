// A finished case stands only under the conditions that it was judged in.
#pragma once

#include "bench/record/session.h"

// A hash of all, besides the case itself and its device, that could have changed this status.
// The caller frees it.
char *case_conditions(const Session *session, const Case *c, Status status);

typedef struct {
    const Session *session;
    GHashTable *by_id; // to Case
} ResumedCases;

ResumedCases resumed_cases(const Session *session, const GArray *cases);
void resumed_cases_clear(ResumedCases *resumed);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ResumedCases, resumed_cases_clear)

// For a Resumption, whose data is a ResumedCases.
bool entry_still_holds(const json_t *entry, const void *resumed);
