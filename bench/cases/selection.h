// The options that choose cases, and the cases that they choose.
#pragma once

#include "bench/input/user_kernel.h"
#include "reports/load/results_reader.h"

enum { MAX_CASES = 200000 };

// As given; each list ends in NULL, and is NULL if its option was not used.
typedef struct {
    GStrv workloads, ops, backends, variants, types, sizes, dists, seeds, bins, ranges, grids, caps;
    GStrv inputs, extents, filters;
    char *shard, *fraction, *fraction_start, *runs;
    GStrv steps, submits, fps;
    KernelOptions kernel;

    struct {
        uint32_t index, count;
    } part; // read from --shard or --fraction
} Selection;

void selection_options(GOptionContext *context, Selection *selection);
void selection_clear(Selection *selection);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Selection, selection_clear)

// Checks every name, and fills in what follows from other options.
bool selection_validate(Selection *selection, GError **error);
// Whether `list` lets `name` through.
bool selection_allows(GStrv list, const char *name);
// Whether it spells out problems, and not just which of a given list to keep.
bool selection_names_problems(const Selection *selection);
// Refuses --level beside such options, which replace its cases.
bool selection_takes_level(const Selection *selection, GError **error);
// Whether the sizes are left to the default sweep.
bool selection_is_sweep(const Selection *selection);
// A bit for each backend that is named, or else that is built. gles-compute is opt-in.
unsigned selection_backends(const Selection *selection, bool with_opt_in);

// Appends `problem` on each selected variant of `backends`. With none named, those are `textbook`
// and `tuned`, or with `every_variant` all. `pattern`, if any, must match `backend/variant`.
void selection_add_variants(const Selection *selection, Case problem, unsigned backends,
                            bool every_variant, const GRegex *pattern, GArray *cases);

// Drops repeats and what --filter leaves out. Fails if nothing is left, or if an option applies to
// none of what is.
bool selection_filter(const Selection *selection, GArray *cases, GError **error);
// Adds a sentence to `notes` for each name in a list that chose none of the cases.
void selection_note_unused(const Selection *selection, const GArray *cases, GPtrArray *notes);

// Keeps this shard's cases, and says which shard of what that is.
Shard selection_shard(const Selection *selection, GArray *cases);
// For an id that is not among the cases.
bool selection_in_shard(const Selection *selection, const char *id);
