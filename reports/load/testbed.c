#include "reports/load/testbed.h"

#include "reports/load/derive.h"

#include <string.h>

static void family_free(void *data)
{
    g_ptr_array_unref(((Family *)data)->cases);
}

static Testbed *testbed_new(const Testbed *header, unsigned number)
{
    Testbed *testbed = g_memdup2(header, sizeof *header);
    testbed->number = number;
    testbed->drift = 1;
    testbed->notes = g_ptr_array_new();
    testbed->cases = g_ptr_array_new();
    testbed->families = g_ptr_array_new_with_free_func(family_free);
    testbed->workloads = g_ptr_array_new();
    testbed->by_id = g_hash_table_new(g_str_hash, g_str_equal);
    testbed->descriptions = g_hash_table_new(g_str_hash, g_str_equal);
    testbed->shaders = g_hash_table_new(g_str_hash, g_str_equal);
    testbed->ceilings = g_array_new(false, false, sizeof(Ceiling));
    testbed->probes = g_array_new(false, false, sizeof(ProbeRecord));
    testbed->shards = g_array_copy(header->shards);
    return testbed;
}

static void testbed_free(void *data)
{
    Testbed *testbed = data;
    g_ptr_array_unref(testbed->notes);
    g_ptr_array_unref(testbed->cases);
    g_ptr_array_unref(testbed->families);
    g_ptr_array_unref(testbed->workloads);
    g_hash_table_unref(testbed->by_id);
    g_hash_table_unref(testbed->descriptions);
    g_hash_table_unref(testbed->shaders);
    g_array_unref(testbed->ceilings);
    g_array_unref(testbed->probes);
    g_array_unref(testbed->shards);
    g_free(testbed);
}

static void free_arena(void *arena)
{
    arena_free(arena);
}

Results *results_new(void)
{
    Results *results = g_new(Results, 1);
    results->testbeds = g_ptr_array_new_with_free_func(testbed_free);
    results->files = g_ptr_array_new_with_free_func(g_free);
    results->arenas = g_ptr_array_new_with_free_func(free_arena);
    return results;
}

void results_free(Results *results)
{
    if (!results)
        return;
    g_ptr_array_unref(results->testbeds);
    g_ptr_array_unref(results->files);
    g_ptr_array_unref(results->arenas);
    g_free(results);
}

Arena *results_add_arena(Results *results)
{
    Arena *arena = arena_new();
    g_ptr_array_add(results->arenas, arena);
    return arena;
}

static bool devices_conflict(const DeviceRecord *a, const DeviceRecord *b)
{
    return a && b &&
           !(g_str_equal(a->name, b->name) && g_str_equal(a->driver, b->driver) &&
             g_str_equal(a->limits, b->limits));
}

static bool testbed_admits(const Testbed *testbed, const Testbed *header)
{
    // A CI service gives each shard whichever machine is free, and `check` times nothing.
    bool on_any_host = header->is_check && header->shards->len > 0 && testbed->shards->len > 0;
    for (ApiId api = 0; api < (on_any_host ? API_CPU : API_COUNT); api++) {
        if (devices_conflict(testbed->devices[api], header->devices[api]))
            return false;
    }
    return testbed->is_check == header->is_check && g_str_equal(testbed->tool, header->tool) &&
           (on_any_host || g_str_equal(testbed->host, header->host)) &&
           g_str_equal(testbed->environment, header->environment);
}

static void testbed_absorb(Testbed *testbed, const Testbed *header)
{
    bool had_both = testbed->devices[API_GLES] && testbed->devices[API_VULKAN];
    for (ApiId api = 0; api < API_COUNT; api++) {
        if (!testbed->devices[api])
            testbed->devices[api] = header->devices[api];
    }
    const DeviceRecord *gles = testbed->devices[API_GLES];
    const DeviceRecord *vulkan = testbed->devices[API_VULKAN];
    if (!had_both && gles && vulkan)
        testbed->paired = header->paired || (*gles->uuid && g_str_equal(gles->uuid, vulkan->uuid));
    if (!g_str_equal(testbed->host, header->host))
        testbed_add_note(testbed, "The shards ran on hosts of several kinds; the first is shown.");
    g_array_append_vals(testbed->shards, header->shards->data, header->shards->len);
    testbed->unclean |= header->unclean;
    testbed->partial |= header->partial;
    testbed->seconds += header->seconds;
    if (!g_str_equal(testbed->arguments, header->arguments))
        testbed->arguments = "(merged from several runs)";
}

Testbed *testbed_for(Results *results, const Testbed *header)
{
    for (unsigned i = 0; i < results->testbeds->len; i++) {
        Testbed *testbed = results->testbeds->pdata[i];
        if (testbed_admits(testbed, header)) {
            testbed_absorb(testbed, header);
            return testbed;
        }
    }
    Testbed *testbed = testbed_new(header, results->testbeds->len + 1);
    g_ptr_array_add(results->testbeds, testbed);
    return testbed;
}

void testbed_add_note(Testbed *testbed, const char *note)
{
    if (*note && !g_ptr_array_find_with_equal_func(testbed->notes, note, g_str_equal, NULL))
        g_ptr_array_add(testbed->notes, (char *)note);
}

// Merging must never hide a failure, nor lose a measurement to a case that did not run.
static int precedence(const Result *result)
{
    return 8 * result_fails(result) + 4 * status_is_failure(result->status) +
           2 * result_is_timed(result) + result_ran(result);
}

static bool measured_alike(const Result *a, const Result *b)
{
    return g_str_equal(a->input_hash, b->input_hash) && g_str_equal(a->algorithm, b->algorithm) &&
           g_str_equal(a->tuning, b->tuning) && g_str_equal(a->path, b->path) &&
           g_str_equal(a->cache, b->cache);
}

static bool has_round(const Timing *timing, const Round *round)
{
    Numbers times = round->samples[METRIC_DISPATCH];
    for (size_t i = 0; i < timing->round_count; i++) {
        Numbers known = timing->rounds[i].samples[METRIC_DISPATCH];
        if (known.count == times.count &&
            (!times.count || memcmp(known.values, times.values, times.count * sizeof(double)) == 0))
            return true;
    }
    return false;
}

// A round that comes again, from a copy or an earlier merge, is no further evidence.
static void pool_rounds(Timing *timing, const Timing *more, Arena *arena)
{
    size_t count = timing->round_count;
    Round *rounds = arena_alloc(arena, count + more->round_count, sizeof *rounds);
    memcpy(rounds, timing->rounds, count * sizeof *rounds);
    for (size_t i = 0; i < more->round_count; i++)
        if (!has_round(timing, &more->rounds[i]))
            rounds[count++] = more->rounds[i];
    timing->rounds = rounds;
    timing->round_count = count;
    timing_summarise(timing);
}

void testbed_add_case(Testbed *testbed, Arena *arena, Result *result)
{
    result->testbed = testbed;
    Result *known = g_hash_table_lookup(testbed->by_id, result->id);
    if (!known) {
        g_hash_table_insert(testbed->by_id, (char *)result->id, result);
        g_ptr_array_add(testbed->cases, result);
    } else if (precedence(result) > precedence(known)) {
        *known = *result;
    } else if (precedence(result) == precedence(known) && result_is_timed(result)) {
        if (measured_alike(known, result)) {
            pool_rounds(&known->timing, &result->timing, arena);
            // Percentiles cannot be pooled, and a rate holds only if it held every time.
            if (!known->frames || (result->frames && known->frames->holds))
                known->frames = result->frames;
        } else {
            *known = *result;
            testbed_add_note(testbed, "Some cases were recorded twice with different inputs, "
                                      "tuning or cache mode; the later record is shown.");
        }
    }
}

void results_finish(Results *results)
{
    Arena *arena = results_add_arena(results);
    for (unsigned i = 0; i < results->testbeds->len; i++)
        testbed_derive(results->testbeds->pdata[i], arena);
}
