// Times rivals in turns, so that a change in the machine's speed falls on all of them alike.
#pragma once

#include "bench/process/device_set.h"

typedef struct {
    ApiId api;
    json_t *request; // to begin it, with `timing`; owned
    json_t *outcome; // set when it has finished, with its `seconds`; owned

    // The contest's own.
    unsigned generation;
    bool begun, wants_more;
    double seconds;
} Entrant;

GArray *entrants_new(void);

// Gives each entrant its outcome, unless interrupted. As many as fit in memory take turns at a
// time. `started`, if not NULL, is told the position of each as it begins.
void contest_run(Rig *rig, GArray *entrants, void (*started)(unsigned index, void *data),
                 void *data);
