// Keeps whole shaders in a record. Most differ from another in a few macros, so they are cut into
// pieces, and each piece is kept once.
#pragma once

#include "reports/model/record.h"

// Adds to `entries` those of a worker's `sources`, and of their pieces, whose keys are not `known`.
// Returns the keys of all the sources.
GPtrArray *sources_store(const GPtrArray *sources, GHashTable *known, Entries *entries,
                         Arena *arena);
