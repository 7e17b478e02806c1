// One of the two builds or drivers that `ab` compares: its command, its workers and its record.
#pragma once

#include "bench/record/session.h"

typedef enum { SIDE_BASE, SIDE_NEW, SIDE_COUNT } SideId;

typedef struct {
    const char *name; // of its option and of its folder
    const char *command_line;
    GStrv command;
    Origin origin;
    Session session;
} Side;

// Checks the flags, and that the command starts a gpgpu-bench which this one can drive.
bool side_configure(Side *side, DeviceFlags flags, GError **error);
// See device_set_open.
bool side_open(Side *side, unsigned backends, bool are_named, GError **error);
// Begins the record in a folder of its own under `folder`.
bool side_begin(Side *side, GStrv arguments, const char *folder, GArray *cases, GError **error);
void side_clear(Side *side);

// The ids that the side's own `list` gives for these options; none if it refuses them.
GStrv side_list(const Side *side, GStrv options);
