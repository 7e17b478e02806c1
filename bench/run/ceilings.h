// What cases are set against: the fastest copy, an empty dispatch, and a sentinel that shows drift.
// Each is a checked case of map's `copy`.
#pragma once

#include "bench/process/interleaved_timing.h"
#include "bench/record/session.h"

typedef struct {
    Session *session;
    double budget_ms;
    bool cold;
    GHashTable *measured;
    json_t *waiting; // the record's entry for each entrant of the contest in hand
    BackendId sentinel_backend;
    double start_ms, sentinel_due_ms;
} Yardsticks;

void yardsticks_init(Yardsticks *yardsticks, Session *session, double budget_ms, bool cold);
void yardsticks_clear(Yardsticks *yardsticks);

// Appends those that `rivals` call for and that have not been measured yet.
void yardsticks_enter(Yardsticks *yardsticks, const Case *rivals, unsigned count, GArray *entrants);
// Records them once the contest is over. They start at `first`.
bool yardsticks_record(Yardsticks *yardsticks, const GArray *entrants, unsigned first,
                       GError **error);
