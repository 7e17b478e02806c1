// The options that choose cases.
#pragma once

#include "bench/cases/parameters.h"

typedef struct {
    GStrv passes; // --kernel and --output
    const char *shape, *cpu, *tolerance;
    GStrv constants, feeds, reductions, expected;
} KernelOptions;

// As given; each list ends in NULL, and is NULL if its option was not used.
typedef struct {
    GStrv workloads, ops, backends, variants, types, sizes, inputs, columns, filters;
    GStrv values[MAX_PARAMETERS]; // of each row of `parameters`
    const char *shard, *fraction, *fraction_start;
    KernelOptions kernel_options;

    // Set by selection_read.
    uint32_t part, part_count; // from --shard or --fraction; the first counts from 1
    bool has_weights;          // as points, the input has three columns
    KernelFiles *kernel;
    GPtrArray *notes; // sentences for the user, such as why a file does not suit a workload
} Selection;

void selection_options(GOptionContext *context, Selection *selection);
// Checks every name, fills in what follows from other options, and reads any kernel.
bool selection_read(Selection *selection, GError **error);
void selection_clear(Selection *selection);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Selection, selection_clear)

// The options again, for another build's `list`. The caller frees them.
GStrv selection_words(const Selection *selection);
// The values of the parameter of that name.
GStrv selection_values(const Selection *selection, const char *name);

// Whether `list` lets `name` through.
bool selection_allows(GStrv list, const char *name);
// With `everything`, also the ops that are not their workload's default.
bool selection_has_op(const Selection *selection, const Op *op, bool everything);
// A bit for each backend that is named, or else that is built.
unsigned selection_backends(const Selection *selection, bool with_opt_in);
// Whether it spells out problems, and not just which of a given list to keep.
bool selection_names_problems(const Selection *selection);
// Whether the sizes are left to the default sweep.
bool selection_is_sweep(const Selection *selection);

// Refuses a parameter that applies to no selected case, and returns false.
bool refuse_parameter(const Parameter *parameter, GError **error);
