#include "bench/cases/case_filter.h"

#include "backends/glsl/intern.h"
#include "bench/cases/case_id.h"
#include "bench/errors.h"
#include "bench/input/options.h"

#include <fnmatch.h>

enum { SELECTION_DIGITS = 16 };

static bool options_apply(const Selection *selection, const GArray *cases, GError **error)
{
    for (size_t p = 0; parameters[p].name; p++) {
        bool applies = !selection->values[p];
        for (unsigned i = 0; i < cases->len && !applies; i++)
            applies = parameter_applies(&parameters[p], case_at(cases, i));
        if (!applies)
            return refuse_parameter(&parameters[p], error);
    }
    bool has_columns = !selection->columns || selection->kernel;
    for (unsigned i = 0; i < cases->len && !has_columns; i++)
        has_columns = case_has_columns(case_at(cases, i));
    if (!has_columns)
        return refuse_unused("columns", "it is for a table from --input", error);
    return !selection->kernel ||
           selection_allows(selection->types, type_name(case_at(cases, 0)->problem.type)) ||
           refuse_unused("type", "a kernel's types come from --input and --output", error);
}

// A file is the answer to one problem only.
static bool references_apply(const Selection *selection, const GArray *cases, GError **error)
{
    for (unsigned i = 1; selection->kernel_options.expected && i < cases->len; i++)
        if (!case_same_problem(case_at(cases, 0), case_at(cases, i)))
            return usage_error(error, "--expect holds for one --size, --steps, --dist and --seed; "
                                      "--cpu gives a reference for each of several");
    return true;
}

static bool matches_filter(GStrv filters, const char *id)
{
    for (GStrv filter = filters; filter && *filter; filter++)
        if (fnmatch(*filter, id, 0) == 0)
            return true;
    return !filters;
}

static const char *why_none(const Selection *selection, bool filtered_out)
{
    if (filtered_out)
        return "--filter matches none of the ids, which `gpgpu-bench list` shows without it";
    if (selection_backends(selection, true) == ON_CPU && selection->kernel &&
        !selection->kernel_options.cpu)
        return "a user's kernel is GLSL, which the cpu backend cannot run; give it C with --cpu";
    if (selection_backends(selection, true) == ON_CPU)
        return "the cpu backend has only `tuned`, and none of transfer, stencil and pipeline";
    return "these backends do not have that op, type or variant; `gpgpu-bench list --level full` "
           "shows what they have";
}

typedef enum { BY_WORKLOAD, BY_OP, BY_BACKEND, BY_VARIANT, BY_TYPE, BY_FILTER, BY_COUNT } Criterion;

static bool chooses(Criterion criterion, const char *name, const Case *c)
{
    const char *const own[] = {c->op->workload, c->op->name, backend_names[c->backend], c->variant,
                               type_name(c->problem.type)};
    g_autofree char *id = criterion == BY_FILTER ? case_id(c) : NULL;
    return id ? fnmatch(name, id, 0) == 0 : g_str_equal(name, own[criterion]);
}

static void note_unused_names(const Selection *selection, const GArray *cases)
{
    static const char *const options[] = {"workload", "op", "backend", "variant", "type", "filter"};
    const GStrv lists[] = {selection->workloads, selection->ops,   selection->backends,
                           selection->variants,  selection->types, selection->filters};
    for (Criterion criterion = 0; criterion < BY_COUNT; criterion++) {
        for (GStrv name = lists[criterion]; name && *name; name++) {
            unsigned i = 0;
            while (i < cases->len && !chooses(criterion, *name, case_at(cases, i)))
                i++;
            if (i == cases->len)
                add_note(selection->notes, "With the other options, --%s %s selects no case.",
                         options[criterion], *name);
        }
    }
}

bool selection_filter(const Selection *selection, GArray *cases, GError **error)
{
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    unsigned kept = 0;
    for (unsigned i = 0; i < cases->len; i++) {
        char *id = case_id(case_at(cases, i));
        bool matches = matches_filter(selection->filters, id);
        if (g_hash_table_add(seen, id) && matches)
            *case_at(cases, kept++) = *case_at(cases, i);
    }
    if (kept == 0)
        return bench_error(error, EXIT_NOT_JUDGED, "no case matches the selection: %s",
                           why_none(selection, cases->len > 0));
    g_array_set_size(cases, kept);
    note_unused_names(selection, cases);
    return options_apply(selection, cases, error) && references_apply(selection, cases, error);
}

// By the id alone, so that a case stays in its shard when others come and go.
bool selection_in_shard(const Selection *selection, const char *id)
{
    return (uint64_t)(g_str_hash(id) * 0x9E3779B1U) * selection->part_count >> 32 ==
           selection->part - 1;
}

Shard selection_shard(const Selection *selection, GArray *cases)
{
    Shard part = {.index = selection->part, .count = selection->part_count};
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_MD5);
    g_checksum_update(sum, (const void *)(selection->fraction ? "fraction" : "shard"), -1);
    unsigned kept = 0;
    for (unsigned i = 0; i < cases->len; i++) {
        g_autofree char *id = case_id(case_at(cases, i));
        g_checksum_update(sum, (const void *)id, -1);
        if (selection->fraction ? i % part.count == part.index - 1
                                : selection_in_shard(selection, id))
            *case_at(cases, kept++) = *case_at(cases, i);
    }
    g_array_set_size(cases, kept);
    g_autofree char *hash = g_strndup(g_checksum_get_string(sum), SELECTION_DIGITS);
    part.selection = intern(hash);
    return part;
}
