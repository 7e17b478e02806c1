// What follows from a testbed's cases and ceilings together: rates, tallies and problems.
#include "reports/load/testbed.h"
#include "reports/model/text.h"

#include <math.h>

typedef struct {
    GHashTable *copies[API_COUNT]; // from bytes to the least milliseconds
    double launch_ms[BACKEND_COUNT];
} BestCeilings;

static void keep_faster_copy(GHashTable *copies, const double *bytes, double *ms)
{
    const double *known = g_hash_table_lookup(copies, bytes);
    if (*bytes > 0 && (!known || *ms < *known))
        g_hash_table_insert(copies, (double *)bytes, ms);
}

static BestCeilings best_ceilings(const Testbed *testbed, Arena *arena)
{
    BestCeilings best;
    for (ApiId api = 0; api < API_COUNT; api++)
        best.copies[api] = g_hash_table_new(g_double_hash, g_double_equal);
    for (BackendId backend = 0; backend < BACKEND_COUNT; backend++)
        best.launch_ms[backend] = NAN;
    for (EACH(const CeilingRecord, ceiling, testbed->ceilings)) {
        double *ms = arena_alloc(arena, 1, sizeof *ms);
        *ms = timing_of(ceiling->rounds, arena).ms[PHASE_DISPATCH].median;
        if (!(*ms > 0))
            continue;
        ApiId api = backend_api(ceiling->backend);
        if (ceiling->kind == CEILING_LAUNCH) {
            best.launch_ms[ceiling->backend] = fmin(best.launch_ms[ceiling->backend], *ms);
        } else if (testbed->paired && api != API_CPU) {
            for (unsigned same_device = 0; same_device < GPU_API_COUNT; same_device++)
                keep_faster_copy(best.copies[same_device], &ceiling->bytes, ms);
        } else {
            keep_faster_copy(best.copies[api], &ceiling->bytes, ms);
        }
    }
    return best;
}

static void derive_rates(Result *result, const BestCeilings *best)
{
    double ms = result_is_timed(result) ? result->timing.ms[PHASE_DISPATCH].median : NAN;
    result->gelem_per_s = giga_per_second((double)result->key.n, ms);
    result->gb_per_s = giga_per_second(result->outcome.bytes, ms);
    double bytes = 8 * ceil(result->outcome.bytes / 8);
    const double *copy_ms =
        g_hash_table_lookup(best->copies[backend_api(result->key.backend)], &bytes);
    result->copy_ms = copy_ms ? *copy_ms : NAN;
    result->launch_ms = best->launch_ms[result->key.backend];
}

static int by_size_then_backend(const void *left, const void *right)
{
    const Result *a = *(const Result *const *)left;
    const Result *b = *(const Result *const *)right;
    if (a->key.n != b->key.n)
        return a->key.n < b->key.n ? -1 : 1;
    return (int)a->key.backend - (int)b->key.backend;
}

static char *base_names(const Result *result)
{
    if (*result->kernel)
        return g_path_get_basename(result->kernel);
    GString *names = g_string_new(NULL);
    const GPtrArray *paths = properties_find(result->key.parameters, "files")->texts;
    const GPtrArray *columns = properties_find(result->key.parameters, "columns")->texts;
    for (unsigned i = 0; paths && i < paths->len; i++) {
        g_autofree char *name = g_path_get_basename(paths->pdata[i]);
        text_list_add(names, " and ", "%s", name);
        if (columns && i < columns->len && *(const char *)columns->pdata[i])
            g_string_append_printf(names, " [%s]", (const char *)columns->pdata[i]);
    }
    return g_string_free(names, false);
}

static char *file_hash(const void *result)
{
    return g_strdup(properties_find(((const Result *)result)->key.qualifiers, "file")->text);
}

// Problems are told apart by these names, so a file that has another's name keeps its hash too.
static void name_inputs(const Testbed *testbed, Arena *arena)
{
    g_autoptr(GHashTable) taken = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GPtrArray) inputs = group_by(testbed->cases, file_hash);
    for (EACH(const GPtrArray, cases, inputs)) {
        const char *name = arena_take(arena, base_names(cases->pdata[0]));
        g_autofree char *hash = file_hash(cases->pdata[0]);
        if (*name && !g_hash_table_add(taken, (char *)name))
            name = arena_printf(arena, "%s file=%s", name, hash);
        for (EACH(Result, result, cases))
            result->input_name = name;
    }
}

static char *problem_key(const void *result)
{
    return result_label(result, NULL);
}

static char *workload_key(const void *result)
{
    return g_strdup(((const Result *)result)->key.workload);
}

// Shards hold workloads in any order, and reports should not depend on it.
static int workload_rank(const GPtrArray *cases)
{
    static const char *const usual[] = {"map", "reduce", "scan", "histogram", "splat", NULL};
    unsigned rank = G_N_ELEMENTS(usual);
    name_find(usual, ((const Result *)cases->pdata[0])->key.workload, &rank);
    return (int)rank;
}

static int by_workload(const void *left, const void *right)
{
    return workload_rank(*(const GPtrArray *const *)left) -
           workload_rank(*(const GPtrArray *const *)right);
}

static void add_workload(Testbed *testbed, const GPtrArray *cases, Arena *arena)
{
    g_ptr_array_add(testbed->workloads, arena_take(arena, workload_key(cases->pdata[0])));
    g_autoptr(GPtrArray) groups = group_by(cases, problem_key);
    for (EACH(GPtrArray, group, groups)) {
        ProblemGroup problem = {.label = arena_take(arena, problem_key(group->pdata[0])),
                                .cases = arena_list(arena)};
        g_ptr_array_extend(problem.cases, group, NULL, NULL);
        g_ptr_array_sort(problem.cases, by_size_then_backend);
        g_ptr_array_add(testbed->problems, arena_copy(arena, &problem, sizeof problem));
    }
}

void testbed_derive(Testbed *testbed, Arena *arena)
{
    BestCeilings best = best_ceilings(testbed, arena);
    for (EACH(Result, result, testbed->cases)) {
        derive_rates(result, &best);
        tally_add(&testbed->tally, result);
        testbed->has_cases[result->key.backend] = true;
    }
    for (ApiId api = 0; api < API_COUNT; api++)
        g_hash_table_unref(best.copies[api]);
    name_inputs(testbed, arena);
    g_autoptr(GPtrArray) workloads = group_by(testbed->cases, workload_key);
    g_ptr_array_sort(workloads, by_workload);
    for (EACH(const GPtrArray, cases, workloads))
        add_workload(testbed, cases, arena);
}
