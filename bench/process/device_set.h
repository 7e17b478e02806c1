// The devices that a command works on, at most one for each API, and their workers.
#pragma once

#include "bench/process/worker_pool.h"

// As given on the command line.
typedef struct {
    const char *device, *limits, *timeout;
    GStrv disabled;
    bool validate;
} DeviceFlags;

void device_flags_add(GOptionContext *context, DeviceFlags *flags);

typedef struct {
    DeviceFlags flags;
    WorkerPool pool;
    DeviceRecord *by_api[API_COUNT]; // NULL for an API with none
    const char *trouble[API_COUNT];  // for a wanted API with no device: why
    bool broken[API_COUNT];          // it has a device, which did not open
    Optional paired;                 // not set unless several GPU APIs have one
    DeviceKind kinds[API_COUNT];     // by the API that knows the physical device best
    GPtrArray *claims;               // of ProbeRecord; see try_claims
    Arena *arena;
} DeviceSet;

// Checks the flags; opens no device.
bool device_set_configure(DeviceSet *set, DeviceFlags flags, GError **error);
// Opens the devices of `backends`, a bit for each. Fails if a flag bears on none of them, if no GPU
// API has a device, or if they `are_named` and any has none.
bool device_set_open(DeviceSet *set, unsigned backends, bool are_named, GError **error);
// From now on the workers do without any feature that `backends` rely on and that does not work.
void device_set_try_claims(DeviceSet *set, unsigned backends);
void device_set_note_claims(const DeviceSet *set, GPtrArray *notes);
void device_set_clear(DeviceSet *set);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(DeviceSet, device_set_clear)

bool device_set_has_hardware(const DeviceSet *set);
// The cpu goes with the GPUs that it is set against.
bool device_set_is_hardware(const DeviceSet *set, ApiId api);
// The outcome of any case on that API if it has no device; else NULL.
Outcome *device_set_absence(const DeviceSet *set, ApiId api, Arena *arena);
// Appends the flags that bear on that API to a command that reproduces a case.
void device_set_append_flags(const DeviceSet *set, ApiId api, GString *command);
