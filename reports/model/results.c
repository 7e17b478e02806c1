#include "reports/model/results.h"

#include <math.h>

#define LAUNCH_BOUND_RATIO 2

GPtrArray *group_by(const GPtrArray *items, char *(*key_of)(const void *item))
{
    GPtrArray *groups = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    g_autoptr(GHashTable) by_key = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (EACH(void, item, items)) {
        g_autofree char *key = key_of(item);
        if (!key)
            continue;
        GPtrArray *group = g_hash_table_lookup(by_key, key);
        if (!group) {
            group = g_ptr_array_new();
            g_ptr_array_add(groups, group);
            g_hash_table_insert(by_key, g_steal_pointer(&key), group);
        }
        g_ptr_array_add(group, item);
    }
    return groups;
}

static void testbed_free(void *data)
{
    Testbed *testbed = data;
    g_hash_table_unref(testbed->by_id);
    g_hash_table_unref(testbed->descriptions);
    g_hash_table_unref(testbed->shaders);
    g_hash_table_unref(testbed->pieces);
}

Results *results_new(void)
{
    Results *results = g_new(Results, 1);
    results->arena = arena_new();
    results->testbeds = g_ptr_array_new_with_free_func(testbed_free);
    results->records = arena_list(results->arena);
    results->files = arena_list(results->arena);
    return results;
}

void results_free(Results *results)
{
    if (!results)
        return;
    g_ptr_array_unref(results->testbeds);
    arena_free(results->arena);
    g_free(results);
}

GPtrArray *results_cases(const Results *results)
{
    GPtrArray *cases = g_ptr_array_new();
    for (EACH(const Testbed, testbed, results->testbeds))
        g_ptr_array_extend(cases, testbed->cases, NULL, NULL);
    return cases;
}

void results_add_testbed(Results *results, Testbed header)
{
    Arena *arena = results->arena;
    Testbed *testbed = arena_copy(arena, &header, sizeof header);
    testbed->number = results->testbeds->len + 1;
    testbed->drift = 1;
    testbed->notes = arena_list(arena);
    testbed->cases = arena_list(arena);
    testbed->problems = arena_list(arena);
    testbed->workloads = arena_list(arena);
    testbed->probes = arena_list(arena);
    testbed->shards = arena_list(arena);
    testbed->by_id = g_hash_table_new(g_str_hash, g_str_equal);
    testbed->descriptions = g_hash_table_new(g_str_hash, g_str_equal);
    testbed->shaders = g_hash_table_new(g_str_hash, g_str_equal);
    testbed->pieces = g_hash_table_new(g_str_hash, g_str_equal);
    testbed->ceilings = arena_list(arena);
    g_ptr_array_add(results->testbeds, testbed);
}

void testbed_add_note(Testbed *testbed, const char *note)
{
    if (*note && !g_ptr_array_find_with_equal_func(testbed->notes, note, g_str_equal, NULL))
        g_ptr_array_add(testbed->notes, (char *)note);
}

bool result_ran(const Result *result)
{
    return result->outcome.status != STATUS_SKIPPED && result->outcome.status != STATUS_UNSUPPORTED;
}

bool device_is_software(const DeviceRecord *device)
{
    return device && device->kind == DEVICE_SOFTWARE;
}

const DeviceRecord *testbed_compute_device(const Testbed *testbed)
{
    return testbed->devices[platform_compute_api(testbed->in_browser)];
}

bool testbed_has_all_apis(const Testbed *testbed)
{
    return testbed->devices[API_GLES] && testbed_compute_device(testbed);
}

BackendList testbed_backends(const Testbed *testbed, unsigned among)
{
    BackendList list = {0};
    for (BackendId backend = 0; backend < BACKEND_COUNT; backend++) {
        bool is_usual =
            platform_backends(testbed->in_browser) >> backend & 1 && !backend_table[backend].opt_in;
        if (among >> backend & 1 && (is_usual || testbed->has_cases[backend]))
            list.ids[list.count++] = backend;
    }
    return list;
}

bool result_fails(const Result *result)
{
    if (result->gate == GATE_BY_STATUS)
        return status_is_failure(result->outcome.status);
    return result->gate == GATE_UNEXPECTED_PASS || result->gate == GATE_REQUIRED;
}

bool result_is_launch_bound(const Result *result)
{
    return result->timing.ms[PHASE_DISPATCH].median <= LAUNCH_BOUND_RATIO * result->launch_ms;
}

double result_copy_share(const Result *result)
{
    return result_is_timed(result) ? result->copy_ms / result->timing.ms[PHASE_DISPATCH].median
                                   : NAN;
}

const char *result_outcome(const Result *result)
{
    return result->gate == GATE_BY_STATUS ? STATUS_NAMES[result->outcome.status]
                                          : GATE_NAMES[result->gate];
}

const char *result_absence(const Result *result)
{
    if (!result)
        return "not run";
    return result->outcome.status == STATUS_PASS ? "not timed"
                                                 : STATUS_NAMES[result->outcome.status];
}

char *result_op_label(const Result *result, const char *left_out)
{
    GString *label = g_string_new(NULL);
    g_string_printf(label, "%s %s", result->key.op, result->key.type);
    if (*result->input_name)
        g_string_append_printf(label, " %s", result->input_name);
    const char *separator = " ";
    for (EACH(const Property, qualifier, result->key.qualifiers)) {
        bool is_named = *result->input_name && g_str_equal(qualifier->name, "file");
        if (is_named || g_strcmp0(qualifier->name, left_out) == 0 || !qualifier->text)
            continue;
        g_string_append_printf(label, "%s%s=%s", separator, qualifier->name, qualifier->text);
        separator = "/";
    }
    return g_string_free(label, false);
}

char *id_with_input(const char *id, const char *input_name)
{
    return *input_name ? g_strdup_printf("%s (%s)", id, input_name) : g_strdup(id);
}

char *result_label(const Result *result, const char *left_out)
{
    g_autofree char *rest = result_op_label(result, left_out);
    return g_strjoin(" ", result->key.workload, rest, NULL);
}

// Processes differ more than samples do, so each round has one vote, and the interval covers both
// the spread between rounds and the typical spread within one.
static Estimate estimate_over_rounds(const Timing *timing, Phase phase)
{
    size_t rounds = timing->round_count;
    g_autofree double *medians = g_new(double, 3 * rounds);
    double *los = medians + rounds;
    double *his = los + rounds;
    size_t count = 0;
    for (size_t i = 0; i < rounds; i++) {
        Numbers samples = timing->rounds[i]->samples[phase];
        Estimate round = estimate_median(samples.values, samples.count);
        medians[count] = timing->round_ms[i][phase] = round.median;
        los[count] = round.lo;
        his[count] = round.hi;
        count += samples.count > 0;
    }
    Estimate between = estimate_median(medians, count);
    return (Estimate){
        .median = between.median,
        .lo = fmin(between.lo, median_of(los, count)),
        .hi = fmax(between.hi, median_of(his, count)),
    };
}

Timing timing_of(const GPtrArray *rounds, Arena *arena)
{
    Timing timing = {.rounds = (const Round *const *)rounds->pdata, .round_count = rounds->len};
    timing.round_ms = arena_alloc(arena, rounds->len, sizeof *timing.round_ms);
    for (Phase phase = 0; phase < PHASE_COUNT; phase++)
        timing.ms[phase] =
            rounds->len ? estimate_over_rounds(&timing, phase) : estimate_median(NULL, 0);
    for (size_t i = 0; i < timing.round_count; i++)
        timing.samples += timing.rounds[i]->samples[PHASE_DISPATCH].count;
    return timing;
}

void tally_add(Tally *tally, const Result *result)
{
    tally->cases++;
    tally->failures += result_fails(result);
    tally->by_status[result->outcome.status]++;
    tally->by_gate[result->gate]++;
}
