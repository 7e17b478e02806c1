// Narrows the cases that a selection gives, and sees that every option had a part in choosing them.
#pragma once

#include "bench/cases/selection.h"
#include "reports/model/record.h"

// Drops repeats and what --filter leaves out. Fails if nothing is left, or if an option applies to
// none of what is. Adds a note for each name in a list that chose none of them.
bool selection_filter(const Selection *selection, GArray *cases, GError **error);

// Keeps this shard's cases, and says which shard of what that is.
Shard selection_shard(const Selection *selection, GArray *cases);
// For an id that is not among the cases.
bool selection_in_shard(const Selection *selection, const char *id);
