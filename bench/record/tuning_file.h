// The file that `tune` writes and --tuning reads.
#pragma once

#include "bench/cases/tuning.h"
#include "reports/model/record.h"

typedef struct {
    double format;
    Tool tool;
    GPtrArray *devices;
    GPtrArray *cells; // of TuningEntry
} TuningFile;

TuningFile *tuning_file_load(const char *path, Arena *arena, GError **error);
// Moves any earlier file aside. `devices` has one, or NULL, for each API.
bool tuning_file_save(const char *path, DeviceRecord *const *devices, GPtrArray *cells,
                      GError **error);

// Each returns NULL if there is none, or no file.
const TuningEntry *tuning_file_entry(const TuningFile *file, const Case *c);
const DeviceRecord *tuning_file_device(const TuningFile *file, ApiId api);
