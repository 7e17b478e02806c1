// The machine's devices, each with the APIs that reach it.
#pragma once

#include "reports/model/record.h"

typedef struct {
    const DeviceRecord *by_api[GPU_API_COUNT]; // NULL for an API that does not reach it
    DeviceKind kind;
} PhysicalDevice;

typedef struct {
    GPtrArray *devices;                 // of PhysicalDevice, best first
    const char *trouble[GPU_API_COUNT]; // for an API with no device: why, and what to do
    bool broken[GPU_API_COUNT];         // its driver died while it listed its devices
} Inventory;

// Asks a worker of each API; see worker_start for `command`.
Inventory inventory_take(GStrv command, Arena *arena);
// Pairs the DeviceRecords, which come in the order of their APIs, and ranks the result.
GPtrArray *inventory_match(const GPtrArray *records, Arena *arena);

typedef struct {
    const DeviceRecord *by_api[GPU_API_COUNT];
    DeviceKind kinds[GPU_API_COUNT]; // of the physical devices
    unsigned count;
    bool paired; // there are several, and all are one physical device
} DeviceChoice;

// `wanted` is a device's number or part of its name. Without one it takes the best device, and
// for an API that does not reach that, the best that it does reach.
bool inventory_choose(const GPtrArray *devices, const char *wanted, DeviceChoice *choice,
                      GError **error);
