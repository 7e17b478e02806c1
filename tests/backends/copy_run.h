#pragma once

#include "tests/support/cases.h"

// What --limits minimum --disable all ask for.
#define WEAKEST_DEVICE ((DeviceOptions){.minimum_limits = true, .disabled = feature_names})

static inline CaseRun *copy_run(Device *device, BackendId backend, size_t n, CapsProfile caps)
{
    Case c = {&map_copy_op, backend, "tuned", {MAP_COPY, TYPE_U32, n}, .caps = caps};
    return case_run_new(device, &c, NULL);
}
