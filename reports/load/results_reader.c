#include "reports/load/results_reader.h"

#include "reports/load/fields.h"
#include "reports/load/migrate.h"
#include "reports/load/testbed.h"
#include "reports/model/text.h"

#include <math.h>

enum { CASES_PER_THREAD = 1000, MAX_THREADS = 8, MAX_PREVIEW_SIDE = 16384 };
#define MAX_STORED_ELEMENTS (UINT64_C(1) << 48)
#define ADVICE "; write it again with `gpgpu-bench run` or `gpgpu-bench check`"

G_DEFINE_QUARK(gpgpu_bench_results_error, results_error)

// What the entries of one record refer to.
typedef struct {
    const DeviceRecord *devices[API_COUNT]; // in the record's order
    size_t device_count;
    GHashTable *previews;
} References;

static void read_devices(FieldReader *reader, json_t *record, Testbed *header, References *known)
{
    json_t *devices = field_list(reader, record, "devices");
    for (size_t i = 0; i < json_array_size(devices); i++) {
        json_t *entry = json_array_get(devices, i);
        field_enter(reader, "devices", i, entry);
        ApiId api = field_choice(reader, entry, "api", api_names);
        if (header->devices[api]) {
            field_complain(reader, "api", "different from that of the other devices");
            break;
        }
        DeviceRecord *device = arena_alloc(reader->arena, 1, sizeof *device);
        device->name = field_text(reader, entry, "name");
        device->driver = field_text(reader, entry, "driver");
        device->uuid = field_text(reader, entry, "uuid");
        device->kind = field_text(reader, entry, "kind");
        device->limits = field_text(reader, entry, "limits");
        device->capabilities = field_words(reader, json_object_get(entry, "capabilities"), NULL);
        header->devices[api] = known->devices[known->device_count++] = device;
    }
    reader->list = NULL;
}

// Leaves out the kernel and the memory, which differ between like machines of a CI pool.
static const char *describe_host(FieldReader *reader, json_t *record)
{
    static const char *const keys[] = {"cpu", "machine", "os"};
    json_t *host = field_object(reader, record, "host");
    g_autoptr(GString) words = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++) {
        const char *text = field_text(reader, host, keys[i]);
        if (*text)
            text_list_add(words, ", ", "%s", text);
    }
    double cores = field_number(reader, host, "cores");
    if (cores > 0)
        text_list_add(words, ", ", "%s core%s", text_count(cores).text, cores == 1 ? "" : "s");
    return arena_line(reader->arena, words->str);
}

static GArray *read_shards(FieldReader *reader, json_t *record)
{
    GArray *shards = g_array_new(false, false, sizeof(Shard));
    json_t *list = field_list(reader, record, "shards");
    for (size_t i = 0; i < json_array_size(list); i++) {
        json_t *entry = json_array_get(list, i);
        field_enter(reader, "shards", i, entry);
        Shard shard = {.count = (unsigned)field_count(reader, entry, "count", MAX_SHARDS)};
        shard.index = (unsigned)field_count(reader, entry, "index", shard.count);
        shard.selection = field_text(reader, entry, "selection");
        g_array_append_val(shards, shard);
    }
    reader->list = NULL;
    return shards;
}

static Testbed read_header(FieldReader *reader, json_t *record, References *known)
{
    static const char *const commands[] = {"run", "check", NULL};
    Testbed header = {.is_check = field_choice(reader, record, "command", commands) == 1};
    json_t *tool = field_object(reader, record, "tool");
    const char *version = field_text(reader, tool, "version");
    const char *commit = field_text(reader, tool, "commit");
    header.tool = *commit ? arena_printf(reader->arena, "%s (%s)", version, commit) : version;
    header.commit = commit;
    header.host = describe_host(reader, record);
    header.environment = field_words(reader, json_object_get(record, "environment"), NULL);
    header.arguments = field_words(reader, json_object_get(record, "arguments"), NULL);
    header.started = field_text(reader, record, "started");
    header.seconds = field_number(reader, record, "seconds");
    header.partial = field_flag(reader, record, "partial");
    header.unclean = field_flag(reader, record, "unclean");
    header.shards = read_shards(reader, record);
    header.paired = field_flag(reader, record, "paired");
    read_devices(reader, record, &header, known);
    return header;
}

static void read_texts(FieldReader *reader, json_t *record, Testbed *testbed)
{
    json_t *notes = field_list(reader, record, "notes");
    for (size_t i = 0; i < json_array_size(notes); i++)
        testbed_add_note(testbed, field_words(reader, json_array_get(notes, i), NULL));

    const char *key = NULL;
    json_t *value = NULL;
    json_t *variants = field_object(reader, record, "variants");
    json_object_foreach(variants, key, value) {
        g_hash_table_insert(testbed->descriptions, (char *)arena_line(reader->arena, key),
                            (char *)field_text(reader, value, "description"));
    }
    json_t *shaders = field_object(reader, record, "shaders");
    json_object_foreach(shaders, key, value) {
        if (json_is_string(value))
            g_hash_table_insert(testbed->shaders, (char *)arena_line(reader->arena, key),
                                (char *)arena_lines(reader->arena, json_string_value(value)));
        else
            field_complain(reader, "shaders", "an object of texts");
    }
}

static void read_previews(FieldReader *reader, json_t *record, GHashTable *by_key)
{
    const char *key = NULL;
    json_t *entry = NULL;
    json_t *previews = field_object(reader, record, "previews");
    json_object_foreach(previews, key, entry) {
        field_enter(reader, "previews", g_hash_table_size(by_key), entry);
        Preview *preview = arena_alloc(reader->arena, 1, sizeof *preview);
        preview->width = field_count(reader, entry, "width", MAX_PREVIEW_SIDE);
        preview->height = field_count(reader, entry, "height", MAX_PREVIEW_SIDE);
        Numbers values = field_numbers(reader, entry, "values");
        if (values.count != preview->width * preview->height)
            field_complain(reader, "values", "a list of width times height numbers");
        preview->values = values.values;
        g_hash_table_insert(by_key, (char *)arena_line(reader->arena, key), preview);
    }
    reader->list = NULL;
}

static Timing read_timing(FieldReader *reader, json_t *list)
{
    Timing timing = {.round_count = json_array_size(list)};
    Round *rounds = arena_alloc(reader->arena, timing.round_count, sizeof *rounds);
    for (size_t i = 0; i < timing.round_count; i++) {
        json_t *entry = json_array_get(list, i);
        if (!json_is_object(entry))
            field_complain(reader, "rounds", "a list of objects");
        for (Metric metric = 0; metric < METRIC_COUNT; metric++) {
            char key[sizeof "readback_ms"];
            g_stpcpy(g_stpcpy(key, METRIC_NAMES[metric]), "_ms");
            rounds[i].samples[metric] = field_numbers(reader, entry, key);
        }
    }
    timing.rounds = rounds;
    timing_summarise(&timing);
    return timing;
}

static void read_ceiling(FieldReader *reader, json_t *entry, Testbed *testbed)
{
    static const char *const kinds[] = {"launch", "copy", NULL};
    Ceiling ceiling = {.backend = field_choice(reader, entry, "backend", backend_names)};
    ceiling.is_copy = field_choice(reader, entry, "kind", kinds) == 1;
    ceiling.bytes = field_number(reader, entry, "bytes");
    Timing timing = read_timing(reader, field_list(reader, entry, "rounds"));
    ceiling.ms = timing.ms[METRIC_DISPATCH].median;
    if (ceiling.ms > 0 && (!ceiling.is_copy || ceiling.bytes > 0))
        g_array_append_val(testbed->ceilings, ceiling);
}

static void read_probe(FieldReader *reader, json_t *entry, Testbed *testbed)
{
    ProbeRecord probe = {.backend = field_choice(reader, entry, "backend", backend_names)};
    probe.name = field_required_text(reader, entry, "name");
    probe.question = field_text(reader, entry, "question");
    probe.answer = field_words(reader, json_object_get(entry, "answer"), NULL);
    g_array_append_val(testbed->probes, probe);
}

// Each backend's timings make one series, which ends where the clock starts again.
static void read_sentinel(FieldReader *reader, json_t *record, Testbed *testbed)
{
    json_t *list = field_list(reader, record, "sentinel");
    g_autofree double *series = g_new(double, json_array_size(list) + 1);
    for (BackendId backend = 0; backend < BACKEND_COUNT; backend++) {
        size_t count = 0;
        double seconds = 0;
        for (size_t i = 0; i < json_array_size(list); i++) {
            json_t *entry = json_array_get(list, i);
            field_enter(reader, "sentinel", i, entry);
            double at = field_number(reader, entry, "at_seconds");
            if (at < seconds) {
                testbed->drift = fmax(testbed->drift, series_drift(series, count));
                count = 0;
            }
            seconds = at;
            Numbers ms = field_numbers(reader, entry, "dispatch_ms");
            if (field_choice(reader, entry, "backend", backend_names) == backend && ms.count > 0)
                series[count++] = estimate_median(ms.values, ms.count).median;
        }
        testbed->drift = fmax(testbed->drift, series_drift(series, count));
    }
    reader->list = NULL;
}

static void read_each(FieldReader *reader, json_t *record, const char *key, Testbed *testbed,
                      void (*read_entry)(FieldReader *, json_t *, Testbed *))
{
    json_t *list = field_list(reader, record, key);
    for (size_t i = 0; i < json_array_size(list); i++) {
        field_enter(reader, key, i, json_array_get(list, i));
        read_entry(reader, json_array_get(list, i), testbed);
    }
    reader->list = NULL;
}

static void read_problem(FieldReader *reader, json_t *entry, Result *result)
{
    result->id = field_required_text(reader, entry, "id");
    result->workload = field_required_text(reader, entry, "workload");
    result->op = field_required_text(reader, entry, "op");
    result->backend = field_choice(reader, entry, "backend", backend_names);
    result->variant = field_required_text(reader, entry, "variant");
    result->type = field_required_text(reader, entry, "type");
    result->n = field_count(reader, entry, "n", MAX_STORED_ELEMENTS);
    json_t *parameters = field_object(reader, entry, "parameters");
    result->dist = field_text(reader, parameters, "dist");
    result->files = field_words(reader, json_object_get(parameters, "files"), NULL);
    result->parameters = field_words(reader, parameters, "dist");
    json_t *range = field_list(reader, parameters, "range");
    result->range_lo = range ? json_number_value(json_array_get(range, 0)) : NAN;
    result->range_hi = range ? json_number_value(json_array_get(range, 1)) : NAN;
    result->kernel = field_text(reader, parameters, "kernel");
    result->has_grid = field_list(reader, parameters, "grid") != NULL;
    result->submission = field_choice(reader, parameters, "submit", SUBMISSION_NAMES);
    result->fps = field_number(reader, parameters, "fps");
    result->input_hash = field_text(reader, entry, "input_hash");
}

static void read_plan(FieldReader *reader, json_t *entry, Result *result)
{
    result->algorithm = field_text(reader, entry, "algorithm");
    result->tuning = field_words(reader, json_object_get(entry, "tuning"), NULL);
    result->path = field_words(reader, json_object_get(entry, "path"), NULL);
    result->plan_hash = field_text(reader, entry, "plan_hash");
    result->cache = field_text(reader, entry, "cache");
    result->passes = field_number(reader, entry, "passes");
    result->bytes = field_number(reader, entry, "bytes");
    json_t *list = field_list(reader, entry, "steps");
    result->step_count = json_array_size(list);
    PlanStep *steps = arena_alloc(reader->arena, result->step_count, sizeof *steps);
    for (size_t i = 0; i < result->step_count; i++) {
        json_t *step = json_array_get(list, i);
        steps[i].kind = field_text(reader, step, "kind");
        steps[i].shader = field_text(reader, step, "shader");
        steps[i].count = field_number(reader, step, "count");
        steps[i].invocations = field_number(reader, step, "invocations");
    }
    result->steps = steps;
}

static const Frames *read_frames(FieldReader *reader, json_t *entry)
{
    if (!entry)
        return NULL;
    Frames *frames = arena_alloc(reader->arena, 1, sizeof *frames);
    frames->count = field_number(reader, entry, "count");
    frames->missed = field_number(reader, entry, "missed");
    frames->median_ms = field_number(reader, entry, "median_ms");
    frames->p99_ms = field_number(reader, entry, "p99_ms");
    frames->cpu_ms = field_number(reader, entry, "cpu_ms");
    frames->holds = field_flag(reader, entry, "holds");
    return frames;
}

static const DeviceRecord *read_device_index(FieldReader *reader, json_t *entry,
                                             const References *known)
{
    double index = field_number(reader, entry, "device");
    if (index < (double)known->device_count)
        return known->devices[(size_t)index];
    if (!isnan(index))
        field_complain(reader, "device", "an index into devices");
    return NULL;
}

static Result *read_case(FieldReader *reader, json_t *entry, const References *known)
{
    Result *result = arena_alloc(reader->arena, 1, sizeof *result);
    read_problem(reader, entry, result);
    read_plan(reader, entry, result);
    result->device = read_device_index(reader, entry, known);
    result->status = field_choice(reader, entry, "status", STATUS_NAMES);
    result->gate = field_choice(reader, entry, "gate", GATE_NAMES);
    result->reason = field_text(reader, entry, "reason");
    result->reproduce = field_text(reader, entry, "reproduce");
    result->max_error = field_number(reader, entry, "max_error");
    result->dropped = field_number(reader, entry, "dropped");
    result->seconds = field_number(reader, entry, "seconds");
    result->preview = g_hash_table_lookup(known->previews, field_text(reader, entry, "preview"));
    result->difference =
        g_hash_table_lookup(known->previews, field_text(reader, entry, "difference"));
    bool may_be_timed = status_is_accepted(result->status);
    result->timing = read_timing(reader, may_be_timed ? field_list(reader, entry, "rounds") : NULL);
    result->frames =
        read_frames(reader, may_be_timed ? field_object(reader, entry, "frames") : NULL);
    return result;
}

// One thread's part of the cases.
typedef struct {
    FieldReader reader;
    const CaseSource *source;
    const References *known;
    size_t start, end;
    Result **cases;
} Share;

static void *read_share(void *data)
{
    Share *share = data;
    for (size_t i = share->start; i < share->end && !share->reader.complaint; i++) {
        json_auto_t *entry = share->source->get(share->source->source, i);
        field_enter(&share->reader, "cases", i, entry);
        share->cases[i] = read_case(&share->reader, entry, share->known);
    }
    return NULL;
}

static void read_cases(FieldReader *reader, Results *results, Testbed *testbed,
                       const CaseSource *source, const References *known)
{
    g_autofree Result **cases = g_new0(Result *, source->count + 1);
    size_t thread_count = MIN(source->count / CASES_PER_THREAD + 1, MAX_THREADS);
    Share shares[MAX_THREADS];
    GThread *threads[MAX_THREADS];
    for (size_t i = 0; i < thread_count; i++) {
        shares[i] = (Share){
            .reader.arena = results_add_arena(results),
            .source = source,
            .known = known,
            .start = source->count * i / thread_count,
            .end = source->count * (i + 1) / thread_count,
            .cases = cases,
        };
        threads[i] = g_thread_new("read cases", read_share, &shares[i]);
    }
    for (size_t i = 0; i < thread_count; i++) {
        g_thread_join(threads[i]);
        if (!reader->complaint)
            reader->complaint = g_steal_pointer(&shares[i].reader.complaint);
        g_free(shares[i].reader.complaint);
    }
    for (size_t i = 0; i < source->count && !reader->complaint; i++)
        testbed_add_case(testbed, reader->arena, cases[i]);
}

static json_t *get_from_list(const void *list, size_t index)
{
    return json_incref(json_array_get(list, index));
}

static bool check_format(json_t *record, GError **error)
{
    double format = json_number_value(json_object_get(record, "format"));
    if (format > RESULTS_FORMAT) {
        g_set_error(error, RESULTS_ERROR, RESULTS_ERROR_NEWER_FORMAT,
                    "has results format %s, and this gpgpu-bench reads format %d; use a newer "
                    "gpgpu-bench",
                    text_exact(format).text, RESULTS_FORMAT);
        return false;
    }
    if (format != RESULTS_FORMAT || !json_is_array(json_object_get(record, "cases"))) {
        g_set_error(error, RESULTS_ERROR, RESULTS_ERROR_MALFORMED,
                    "is not a gpgpu-bench record, which has a format and a list of cases; name the "
                    "results.json that `run` or `check` wrote");
        return false;
    }
    return true;
}

bool record_read(Results *results, json_t *record, const CaseSource *cases, GError **error)
{
    if (!check_format(record, error))
        return false;
    record_migrate(record);
    FieldReader reader = {.arena = results_add_arena(results)};
    g_autoptr(GHashTable) previews = g_hash_table_new(g_str_hash, g_str_equal);
    References known = {.previews = previews};
    Testbed header = read_header(&reader, record, &known);
    Testbed *testbed = testbed_for(results, &header);
    g_array_unref(header.shards);
    read_texts(&reader, record, testbed);
    read_previews(&reader, record, previews);
    read_each(&reader, record, "ceilings", testbed, read_ceiling);
    read_each(&reader, record, "probes", testbed, read_probe);
    read_sentinel(&reader, record, testbed);
    json_t *list = json_object_get(record, "cases");
    CaseSource own = {get_from_list, list, json_array_size(list)};
    read_cases(&reader, results, testbed, cases ? cases : &own, &known);

    g_autofree char *complaint = reader.complaint;
    if (complaint)
        g_set_error(error, RESULTS_ERROR, RESULTS_ERROR_MALFORMED, "is damaged: %s" ADVICE,
                    complaint);
    return !complaint;
}

Results *results_from_json(json_t *record, GError **error)
{
    g_autoptr(Results) results = results_new();
    if (!record_read(results, record, NULL, error)) {
        g_prefix_error(error, "the record ");
        return NULL;
    }
    results_finish(results);
    return g_steal_pointer(&results);
}
