// Runs the probes, and tries the device's timer against the wall clock.
#pragma once

#include "backends/backend.h"
#include "reports/model/record.h"

typedef struct {
    bool honest;
    double device_ms, wall_ms; // both 0 if there is no timer
} TimerVerdict;

// The device's span lies within the host's, and is most of it once launching is allowed for.
static inline bool timer_agrees(double device_ms, double wall_ms, double launch_ms)
{
    return device_ms > 0 && device_ms <= 1.05 * wall_ms && device_ms >= 0.5 * (wall_ms - launch_ms);
}

TimerVerdict probe_timer(Device *device, BackendId backend);

// A list of ProbeRecord.
GPtrArray *probe_backend(Device *device, BackendId backend, Arena *arena);
