// The options that choose cases, and the cases that they choose.
#pragma once

#include "bench/user_kernel.h"

enum { MAX_CASES = 200000 };

// As given; each list ends in NULL, and is NULL if its option was not used.
typedef struct {
    GStrv workloads, ops, backends, variants, types, sizes, dists, seeds, bins, ranges, grids, caps;
    GStrv inputs, extents, filters;
    char *shard, *runs;
    GStrv steps, submits, fps;
    KernelOptions kernel;
} Selection;

GOptionGroup *selection_options(Selection *selection);
void selection_clear(Selection *selection);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Selection, selection_clear)

// Splits the lists at commas and checks every name.
bool selection_validate(Selection *selection, GError **error);
// Whether `list` lets `name` through.
bool selection_allows(GStrv list, const char *name);
// Whether it spells out problems, and not just which of a given list to keep.
bool selection_names_problems(const Selection *selection);
// Whether the sizes are left to the default sweep.
bool selection_is_sweep(const Selection *selection);
// A bit for each backend that is named, or else that is built. gles-compute is opt-in.
unsigned selection_backends(const Selection *selection, bool with_opt_in);

// Appends `problem` on each selected variant of `backends`. With none named, those are `textbook`
// and `tuned`, or with `every_variant` all. `pattern`, if any, must match `backend/variant`.
void selection_add_variants(const Selection *selection, Case problem, unsigned backends,
                            bool every_variant, const GRegex *pattern, GArray *cases);

// Drops repeats and what --filter leaves out. Fails if nothing is left, or too much.
bool selection_filter(const Selection *selection, GArray *cases, GError **error);
// Keeps this shard's cases.
void selection_shard(const Selection *selection, GArray *cases);
bool selection_in_shard(const Selection *selection, const char *id);
