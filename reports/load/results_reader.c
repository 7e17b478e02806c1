#include "reports/load/results_reader.h"

#include "kernels/problem.h"
#include "reports/load/record_file.h"
#include "reports/load/testbed.h"
#include "reports/model/text.h"

#include <math.h>

static void add_texts(GHashTable *texts, const Properties *properties)
{
    for (EACH(const Property, property, properties))
        if (property->text)
            g_hash_table_insert(texts, (char *)property->name, (char *)property->text);
}

// Each item starts with its key.
static GHashTable *by_key(const GPtrArray *items)
{
    GHashTable *table = g_hash_table_new(g_str_hash, g_str_equal);
    for (EACH(void, item, items))
        g_hash_table_insert(table, *(char **)item, item);
    return table;
}

static void read_texts(Testbed *testbed, const Record *record)
{
    const Entries *entries = &record->entries;
    for (EACH(char, note, record->notes))
        testbed_add_note(testbed, note);
    for (EACH(const VariantRecord, variant, entries->variants))
        g_hash_table_insert(testbed->descriptions, (char *)variant->key,
                            (char *)variant->description);
    add_texts(testbed->shaders, entries->shaders);
    add_texts(testbed->pieces, entries->pieces);
    g_ptr_array_extend(testbed->probes, entries->probes, NULL, NULL);
}

// Each backend's timings make one series, which ends where the clock starts again.
static void read_sentinel(Testbed *testbed, const GPtrArray *entries, BackendId backend)
{
    g_autofree double *series = g_new(double, entries->len + 1);
    size_t count = 0;
    double seconds = 0;
    for (EACH(const SentinelRecord, entry, entries)) {
        if (entry->at_seconds < seconds) {
            testbed->drift = fmax(testbed->drift, series_drift(series, count));
            count = 0;
        }
        seconds = entry->at_seconds;
        Numbers ms = entry->dispatch_ms;
        if (entry->backend == backend && ms.count > 0)
            series[count++] = median_of(ms.values, ms.count);
    }
    testbed->drift = fmax(testbed->drift, series_drift(series, count));
}

static Result *read_case(const CaseRecord *entry, const Record *record, GHashTable *previews,
                         GHashTable *sources, Arena *arena)
{
    const Properties *parameters = entry->key.parameters;
    Result result = {
        .device = entry->device.is_set ? record->devices->pdata[entry->device.value] : NULL,
        .key = entry->key,
        .outcome = entry->outcome,
        .gate = entry->gate,
        .reproduce = entry->reproduce,
        .parameters = arena_take(arena, properties_words(parameters, "dist")),
        .tuning = arena_take(arena, properties_words(entry->outcome.tuning, NULL)),
        .dist = properties_text(parameters, "dist"),
        .files = arena_take(arena, texts_join(properties_find(parameters, "files")->texts, " ")),
        .kernel = properties_text(parameters, "kernel"),
        .input_name = "",
        .fps = properties_number(parameters, "fps", 0),
    };
    result.submit.is_set =
        name_find(submit_names, properties_text(parameters, "submit"), &result.submit.value);
    result.outcome.preview = g_hash_table_lookup(previews, entry->preview);
    result.outcome.expected = g_hash_table_lookup(previews, entry->expected);
    result.outcome.difference = g_hash_table_lookup(previews, entry->difference);
    result.outcome.sources = arena_list(arena);
    for (EACH(const char, key, entry->sources))
        if (g_hash_table_contains(sources, key))
            g_ptr_array_add(result.outcome.sources, g_hash_table_lookup(sources, key));
    if (!status_is_accepted(result.outcome.status)) {
        result.outcome.rounds = arena_list(arena);
        result.outcome.frames = NULL;
    }
    result.timing = timing_of(result.outcome.rounds, arena);
    return arena_copy(arena, &result, sizeof result);
}

void results_add_record(Results *results, const Record *record)
{
    const Entries *entries = &record->entries;
    g_ptr_array_add(results->records, (Record *)record);
    Testbed *testbed = testbed_for(results, record);
    read_texts(testbed, record);
    g_ptr_array_extend(testbed->ceilings, entries->ceilings, NULL, NULL);
    for (BackendId backend = 0; backend < BACKEND_COUNT; backend++)
        read_sentinel(testbed, entries->sentinel, backend);

    g_autoptr(GHashTable) previews = by_key(entries->previews);
    g_autoptr(GHashTable) sources = by_key(entries->sources);
    for (EACH(const CaseRecord, entry, entries->cases))
        testbed_add_case(testbed, results->arena,
                         read_case(entry, record, previews, sources, results->arena));
}

void results_finish(Results *results)
{
    for (EACH(Testbed, testbed, results->testbeds))
        testbed_derive(testbed, results->arena);
}

Results *results_load(const char *const *paths, GError **error)
{
    g_autoptr(Results) results = results_new();
    for (; *paths; paths++) {
        bool is_folder = g_file_test(*paths, G_FILE_TEST_IS_DIR);
        g_autofree char *path = g_build_filename(*paths, is_folder ? RESULTS_FILE : NULL, NULL);
        char *whole = arena_take(results->arena, g_canonicalize_filename(path, NULL));
        if (g_ptr_array_find_with_equal_func(results->files, whole, g_str_equal, NULL))
            continue;
        g_ptr_array_add(results->files, whole);
        const Record *record = record_load(path, results->arena, error);
        if (!record)
            return NULL;
        results_add_record(results, record);
    }
    results_finish(results);
    return g_steal_pointer(&results);
}
