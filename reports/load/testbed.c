#include "reports/load/testbed.h"

#include "reports/model/text.h"

// Leaves out the kernel and the memory, which differ between like machines of a CI pool.
static char *describe_host(const Host *host)
{
    const char *const parts[] = {host->cpu, host->machine, host->os};
    GString *words = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++)
        if (*parts[i])
            text_list_add(words, ", ", "%s", parts[i]);
    if (host->cores > 0)
        text_list_add(words, ", ", "%s core%s", text_count(host->cores).text,
                      host->cores == 1 ? "" : "s");
    return g_string_free(words, false);
}

// A testbed with this record's texts, and nothing else.
static Testbed describe(const Record *record, Arena *arena)
{
    Tool tool = record->origin.tool;
    return (Testbed){
        .is_check = record->command == COMMAND_CHECK,
        .tool =
            *tool.commit ? arena_printf(arena, "%s (%s)", tool.version, tool.commit) : tool.version,
        .host = arena_take(arena, describe_host(&record->origin.host)),
        .environment = arena_take(arena, properties_words(record->origin.environment, NULL)),
        .arguments = arena_take(arena, texts_join(record->arguments, " ")),
        .commit = tool.commit,
        .started = record->started,
    };
}

static bool devices_conflict(const DeviceRecord *a, const DeviceRecord *b)
{
    return a && !(g_str_equal(a->name, b->name) && g_str_equal(a->driver, b->driver) &&
                  g_str_equal(a->limits, b->limits));
}

static bool testbed_admits(const Testbed *testbed, const Testbed *header, const Record *record)
{
    // A CI service gives each shard whichever machine is free, and `check` times nothing.
    bool on_any_host = header->is_check && record->shards->len > 0 && testbed->shards->len > 0;
    for (EACH(const DeviceRecord, device, record->devices))
        if (!(on_any_host && device->api == API_CPU) &&
            devices_conflict(testbed->devices[device->api], device))
            return false;
    return testbed->is_check == header->is_check && g_str_equal(testbed->tool, header->tool) &&
           (on_any_host || g_str_equal(testbed->host, header->host)) &&
           g_str_equal(testbed->environment, header->environment);
}

static void testbed_absorb(Testbed *testbed, const Testbed *header, const Record *record)
{
    // The first record to complete the set decides whether the devices are one.
    bool had_both = testbed_has_all_apis(testbed);
    for (EACH(const DeviceRecord, device, record->devices))
        if (!testbed->devices[device->api])
            testbed->devices[device->api] = device;
    testbed->in_browser = g_str_equal(record->origin.host.machine, BROWSER_MACHINE);
    const DeviceRecord *gles = testbed->devices[API_GLES];
    const DeviceRecord *compute = testbed_compute_device(testbed);
    if (!had_both && gles && compute)
        testbed->paired = record->paired.is_set
                              ? record->paired.value
                              : *gles->uuid && g_str_equal(gles->uuid, compute->uuid);
    if (!g_str_equal(testbed->host, header->host))
        testbed_add_note(testbed, "The shards ran on hosts of several kinds; the first is shown.");
    g_ptr_array_extend(testbed->shards, record->shards, NULL, NULL);
    testbed->unclean |= record->unclean;
    testbed->partial |= record->partial;
    testbed->seconds += record->seconds;
    if (!g_str_equal(testbed->arguments, header->arguments))
        testbed->arguments = "(merged from several runs)";
}

Testbed *testbed_for(Results *results, const Record *record)
{
    Testbed header = describe(record, results->arena);
    unsigned at = 0;
    while (at < results->testbeds->len &&
           !testbed_admits(results->testbeds->pdata[at], &header, record))
        at++;
    if (at == results->testbeds->len)
        results_add_testbed(results, header);
    testbed_absorb(results->testbeds->pdata[at], &header, record);
    return results->testbeds->pdata[at];
}

// Merging must never hide a failure, nor lose a measurement to a case that did not run.
static int precedence(const Result *result)
{
    return 8 * result_fails(result) + 4 * status_is_failure(result->outcome.status) +
           2 * result_is_timed(result) + result_ran(result);
}

static bool measured_alike(const Result *a, const Result *b)
{
    return g_str_equal(a->outcome.input_hash, b->outcome.input_hash) &&
           g_str_equal(a->outcome.algorithm, b->outcome.algorithm) &&
           g_str_equal(a->tuning, b->tuning) && g_str_equal(a->outcome.path, b->outcome.path) &&
           g_str_equal(a->outcome.cache, b->outcome.cache);
}

static bool has_round(const Timing *timing, const Round *round)
{
    Numbers times = round->samples[PHASE_DISPATCH];
    for (size_t i = 0; i < timing->round_count; i++) {
        Numbers known = timing->rounds[i]->samples[PHASE_DISPATCH];
        if (known.count == times.count &&
            (!times.count || memcmp(known.values, times.values, times.count * sizeof(double)) == 0))
            return true;
    }
    return false;
}

// A round that comes again, from a copy or an earlier merge, is no further evidence.
static void pool_rounds(Result *known, const Result *more, Arena *arena)
{
    GPtrArray *rounds = arena_list(arena);
    g_ptr_array_extend(rounds, known->outcome.rounds, NULL, NULL);
    for (size_t i = 0; i < more->timing.round_count; i++)
        if (!has_round(&known->timing, more->timing.rounds[i]))
            g_ptr_array_add(rounds, (Round *)more->timing.rounds[i]);
    known->outcome.rounds = rounds;
    known->timing = timing_of(rounds, arena);
}

void testbed_add_case(Testbed *testbed, Arena *arena, Result *result)
{
    result->testbed = testbed;
    Result *known = g_hash_table_lookup(testbed->by_id, result->key.id);
    if (!known) {
        g_hash_table_insert(testbed->by_id, (char *)result->key.id, result);
        g_ptr_array_add(testbed->cases, result);
    } else if (precedence(result) > precedence(known)) {
        *known = *result;
    } else if (precedence(result) == precedence(known) && result_is_timed(result)) {
        if (measured_alike(known, result)) {
            pool_rounds(known, result, arena);
            // Percentiles cannot be pooled, and a rate holds only if it held every time.
            if (!known->outcome.frames || (result->outcome.frames && known->outcome.frames->holds))
                known->outcome.frames = result->outcome.frames;
        } else {
            *known = *result;
            testbed_add_note(testbed, "Some cases were recorded twice with different inputs, "
                                      "tuning or cache mode; the later record is shown.");
        }
    }
}
