// What cases are set against: the fastest copy, an empty dispatch, and a sentinel that shows drift.
// Each is a checked case of map's `copy`.
#pragma once

#include "bench/process/interleaved_timing.h"
#include "bench/record/session.h"

typedef struct {
    Session *session;
    const TimingRules *timing; // of the cases themselves, for each API
    GHashTable *measured;
    GArray *pending; // those in the batch in hand
    double start_ms, sentinel_due_ms;
} Ceilings;

Ceilings ceilings_new(Session *session, const TimingRules *timing);
void ceilings_clear(Ceilings *ceilings);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Ceilings, ceilings_clear)

// Adds those that the batch's cases call for, and that have not been measured yet.
void ceilings_add(Ceilings *ceilings, Batch *batch);
// Records them once the batch has run.
bool ceilings_record(Ceilings *ceilings, Batch *batch, GError **error);
