#include "reports/load/derive.h"

#include <math.h>

typedef struct {
    GHashTable *copies[API_COUNT]; // from bytes to the fastest Ceiling
    double launch_ms[BACKEND_COUNT];
} BestCeilings;

static void keep_faster_copy(GHashTable *copies, Ceiling *copy)
{
    const Ceiling *known = g_hash_table_lookup(copies, &copy->bytes);
    if (!known || copy->ms < known->ms)
        g_hash_table_insert(copies, &copy->bytes, copy);
}

static BestCeilings best_ceilings(const Testbed *testbed)
{
    BestCeilings best;
    for (ApiId api = 0; api < API_COUNT; api++)
        best.copies[api] = g_hash_table_new(g_double_hash, g_double_equal);
    for (BackendId backend = 0; backend < BACKEND_COUNT; backend++)
        best.launch_ms[backend] = NAN;
    for (unsigned i = 0; i < testbed->ceilings->len; i++) {
        Ceiling *ceiling = &g_array_index(testbed->ceilings, Ceiling, i);
        ApiId api = backend_api(ceiling->backend);
        if (ceiling->kind == CEILING_LAUNCH) {
            double *launch_ms = &best.launch_ms[ceiling->backend];
            *launch_ms = fmin(*launch_ms, ceiling->ms);
        } else if (testbed->paired && api != API_CPU) {
            for (unsigned same_device = 0; same_device < GPU_API_COUNT; same_device++)
                keep_faster_copy(best.copies[same_device], ceiling);
        } else {
            keep_faster_copy(best.copies[api], ceiling);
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
    const Ceiling *copy =
        g_hash_table_lookup(best->copies[backend_api(result->key.backend)], &bytes);
    result->copy_ms = copy ? copy->ms : NAN;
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

static int by_workload(const void *left, const void *right, void *positions)
{
    const Result *a = problem_first_case(*(const ProblemGroup *const *)left);
    const Result *b = problem_first_case(*(const ProblemGroup *const *)right);
    return GPOINTER_TO_INT(g_hash_table_lookup(positions, a->key.workload)) -
           GPOINTER_TO_INT(g_hash_table_lookup(positions, b->key.workload));
}

// Shards hold workloads in any order, and reports should not depend on it.
static void list_workloads(Testbed *testbed)
{
    static const char *const usual[] = {"map", "reduce", "scan", "histogram", "splat"};
    g_autoptr(GHashTable) positions = g_hash_table_new(g_str_hash, g_str_equal);
    for (unsigned i = 0; i < G_N_ELEMENTS(usual); i++)
        g_hash_table_insert(positions, (char *)usual[i], GUINT_TO_POINTER(i));
    for (unsigned i = 0; i < testbed->problems->len; i++) {
        const Result *first = problem_first_case(testbed->problems->pdata[i]);
        if (!g_hash_table_contains(positions, first->key.workload))
            g_hash_table_insert(positions, (char *)first->key.workload,
                                GUINT_TO_POINTER(g_hash_table_size(positions)));
    }
    g_ptr_array_sort_with_data(testbed->problems, by_workload, positions);
    for (unsigned i = 0; i < testbed->problems->len; i++) {
        const Result *first = problem_first_case(testbed->problems->pdata[i]);
        if (g_hash_table_remove(positions, first->key.workload))
            g_ptr_array_add(testbed->workloads, (char *)first->key.workload);
    }
}

static void group_by_problem(Testbed *testbed, Arena *arena)
{
    g_autoptr(GHashTable) by_label = g_hash_table_new(g_str_hash, g_str_equal);
    for (unsigned i = 0; i < testbed->cases->len; i++) {
        Result *result = testbed->cases->pdata[i];
        g_autofree char *label = result_label(result, NULL);
        ProblemGroup *problem = g_hash_table_lookup(by_label, label);
        if (!problem) {
            problem = arena_alloc(arena, 1, sizeof *problem);
            *problem =
                (ProblemGroup){.label = arena_line(arena, label), .cases = arena_list(arena)};
            g_hash_table_insert(by_label, (char *)problem->label, problem);
            g_ptr_array_add(testbed->problems, problem);
        }
        g_ptr_array_add(problem->cases, result);
    }
    for (unsigned i = 0; i < testbed->problems->len; i++)
        g_ptr_array_sort(((ProblemGroup *)testbed->problems->pdata[i])->cases,
                         by_size_then_backend);
}

void testbed_derive(Testbed *testbed, Arena *arena)
{
    BestCeilings best = best_ceilings(testbed);
    for (unsigned i = 0; i < testbed->cases->len; i++) {
        Result *result = testbed->cases->pdata[i];
        derive_rates(result, &best);
        tally_add(&testbed->tally, result);
        testbed->has_cases[result->key.backend] = true;
    }
    for (ApiId api = 0; api < API_COUNT; api++)
        g_hash_table_unref(best.copies[api]);
    group_by_problem(testbed, arena);
    list_workloads(testbed);
}
