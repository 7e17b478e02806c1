// The machine's devices, with each one's GLES and Vulkan sides matched up.
#pragma once

#include "bench/cases/case.h"

typedef struct {
    json_t *sides[API_CPU]; // as workers describe them; NULL for an API that does not reach it
    DeviceKind kind;
} PhysicalDevice;

typedef struct {
    GArray *devices;        // of PhysicalDevice, best first
    char *trouble[API_CPU]; // for an API with no device: why, and what to do
    bool broken[API_CPU];   // its driver died while it listed its devices
    GStrv command;          // for link_start; not owned
} Inventory;

// Asks a worker of each API in `apis`, a bit for each.
void inventory_take(Inventory *inventory, unsigned apis);
// Pairs what `lists` holds for each API, and orders the result.
void inventory_fill(Inventory *inventory, json_t *const lists[API_CPU]);
void inventory_clear(Inventory *inventory);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Inventory, inventory_clear)

typedef struct {
    const json_t *sides[API_CPU]; // the inventory's own
    bool paired;
} DeviceChoice;

// `wanted` is a device's number or part of its name. Without one it takes the best device, and
// for an API that does not reach that, the best that it does reach.
bool inventory_choose(const Inventory *inventory, const char *wanted, DeviceChoice *choice,
                      GError **error);
