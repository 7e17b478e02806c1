#include "tests/reports/fixture.h"

#include "reports/load/record_file.h"
#include "reports/report.h"

#include <glib/gstdio.h>
#include <math.h>

enum { SAMPLES = 11, PREVIEW_SIDE = 16 };

void fixture_set(json_t *object, const char *key, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    json_t *value = json_vpack_ex(NULL, 0, format, arguments);
    va_end(arguments);
    g_assert_cmpint(json_object_set_new(object, key, value), ==, 0);
}

// A fixture is a native record, with a device for each of these.
static const ApiId apis[] = {API_GLES, API_VULKAN, API_CPU};

static size_t device_index(ApiId api)
{
    size_t index = 0;
    while (index < G_N_ELEMENTS(apis) && apis[index] != api)
        index++;
    return index;
}

json_t *fixture_record(const char *command)
{
    json_t *record = json_pack("{si ss s[] s[] s[] sb}", "format", RESULTS_FORMAT, "command",
                               command, "cases", "ceilings", "devices", "paired", true);
    fixture_set(record, "tool", "{ss ss}", "version", "1.0", "commit", "abc1234");
    fixture_set(record, "host", "{ss si}", "cpu", "Test CPU", "cores", 2);
    for (size_t i = 0; i < G_N_ELEMENTS(apis); i++) {
        ApiId api = apis[i];
        bool is_cpu = api == API_CPU;
        json_array_append_new(json_object_get(record, "devices"),
                              json_pack("{ss ss ss ss ss}", "api", api_names[api], "name",
                                        is_cpu ? "Test CPU" : "Test GPU", "driver", "Driver 1",
                                        "kind", is_cpu ? "cpu" : "discrete", "limits", "native"));
    }
    return record;
}

json_t *fixture_device(json_t *record, ApiId api)
{
    return json_array_get(json_object_get(record, "devices"), device_index(api));
}

static int device_of(const char *name)
{
    BackendId backend = 0;
    while (!g_str_equal(backend_names[backend], name))
        backend++;
    return (int)device_index(backend_api(backend));
}

json_t *fixture_untimed(json_t *record, const char *id, const char *status)
{
    g_auto(GStrv) part = g_strsplit(id, "/", -1);
    json_int_t n = g_ascii_strtoll(part[5], NULL, 10);
    json_t *entry = json_pack("{ss ss ss ss ss ss sI sI si ss ss+}", "id", id, "workload", part[0],
                              "op", part[1], "backend", part[2], "variant", part[3], "type",
                              part[4], "n", n, "bytes", 8 * n, "device", device_of(part[2]),
                              "status", status, "reproduce", "gpgpu-bench run --filter ", id);
    fixture_set(entry, "parameters", "{ss}", "dist", "uniform");
    for (char **extra = part + 6; *extra; extra++) {
        g_auto(GStrv) pair = g_strsplit(*extra, "=", 2);
        guint64 number = 0;
        if (g_ascii_string_to_unsigned(pair[1], 10, 0, INT_MAX, &number, NULL))
            fixture_set(json_object_get(entry, "parameters"), pair[0], "i", (int)number);
        else
            fixture_set(json_object_get(entry, "parameters"), pair[0], "s", pair[1]);
    }
    if (!g_str_equal(status, "pass"))
        fixture_set(entry, "reason", "s+", "the reason for ", status);
    json_array_append_new(json_object_get(record, "cases"), entry);
    return entry;
}

void fixture_phase(json_t *entry, const char *key, double ms)
{
    json_t *samples = json_array();
    for (int i = 0; i < SAMPLES; i++)
        json_array_append_new(samples, json_real(ms * (1 + (i * 4 % SAMPLES - 5) / 500.0)));
    fixture_set(json_array_get(json_object_get(entry, "rounds"), 0), key, "o", samples);
}

json_t *fixture_case(json_t *record, const char *id, double dispatch_ms)
{
    json_t *entry = fixture_untimed(record, id, "pass");
    fixture_set(entry, "rounds", "[{sf sf sf}]", "context_ms", 30.0, "compile_ms", 19.0, "alloc_ms",
                1.0);
    fixture_phase(entry, "upload_ms", 2);
    fixture_phase(entry, "dispatch_ms", dispatch_ms);
    fixture_phase(entry, "readback_ms", 1);
    return entry;
}

json_t *fixture_repeat(json_t *entry, int rounds)
{
    json_t *list = json_object_get(entry, "rounds");
    for (int i = 0; i < rounds; i++) {
        if (i > 0)
            json_array_append_new(list, json_deep_copy(json_array_get(list, 0)));
        fixture_set(json_array_get(list, (size_t)i), "batch", "i", i + 1);
    }
    return entry;
}

void fixture_frames(json_t *entry, int missed)
{
    fixture_set(entry, "frames", "{si si si si si sb}", "count", 200, "missed", missed, "median_ms",
                12, "p99_ms", 20, "cpu_ms", 3, "holds", missed <= 2);
}

void fixture_ceiling(json_t *record, const char *backend, const char *kind, double bytes, double ms)
{
    json_array_append_new(json_object_get(record, "ceilings"),
                          json_pack("{si ss ss sf s[{s[f]}]}", "device", device_of(backend),
                                    "backend", backend, "kind", kind, "bytes", bytes, "rounds",
                                    "dispatch_ms", ms));
}

void fixture_drift(json_t *record)
{
    json_t *sentinel = json_array();
    for (int i = 0; i < 6; i++) {
        json_array_append_new(
            sentinel, json_pack("{ss si}", "backend", "vulkan", "dispatch_ms", i < 4 ? 1 : 2));
        json_array_append_new(sentinel,
                              json_pack("{ss si}", "backend", "fragment", "dispatch_ms", 9));
    }
    json_object_set_new(record, "sentinel", sentinel);
}

static json_t *preview_of(int width, int height)
{
    json_t *values = json_array();
    for (int i = 0; i < width * height; i++)
        json_array_append_new(values, json_integer(i % width * (i / width + 1)));
    return json_pack("{si si so}", "width", width, "height", height, "values", values);
}

static void add_work(json_t *record, const char *shader, const char *source)
{
    fixture_set(record, "shaders", "{ss ss}", shader, source, "common/fold.glsl", "// Folds.\n");
    fixture_set(record, "pieces", "{ss ss}", "head", "#version 300 es\n", "body", source);
    fixture_set(record, "sources", "{s{ss ss s[ss]}}", "whole", "file", shader, "stage", "frag",
                "pieces", "head", "body");
    fixture_set(record, "previews", "{so so}", "histogram", preview_of(PREVIEW_SIDE, 1), "splat",
                preview_of(PREVIEW_SIDE, PREVIEW_SIDE));
}

static void sweep_case(json_t *record, const char *workload, BackendId backend, bool tuned, int n,
                       const char *parameters)
{
    static const double ns_an_element[BACKEND_COUNT] = {[BACKEND_FRAGMENT] = 0.3,
                                                        [BACKEND_FEEDBACK] = 0.9,
                                                        [BACKEND_SCATTER] = 4,
                                                        [BACKEND_VULKAN] = 0.1,
                                                        [BACKEND_CPU] = 1};
    g_autofree char *id = g_strdup_printf("%s/op/%s/%s/u32/%d%s", workload, backend_names[backend],
                                          tuned ? "tuned" : "textbook", n, parameters);
    double ms = (backend == BACKEND_CPU ? 0 : 0.02) +
                n * ns_an_element[backend] * (tuned ? 1e-6 : 3e-5) * (1 + (workload[1] % 3));
    if (ms > 200) {
        fixture_untimed(record, id, "skipped");
        return;
    }
    json_t *entry = fixture_case(record, id, ms);
    fixture_phase(entry, "upload_ms", 0.01 + n * 4e-7);
    fixture_phase(entry, "readback_ms", 0.01 + n * 2e-7);
    fixture_repeat(entry, tuned ? 3 : 1);
    fixture_set(entry, "preview", "s", workload);
    fixture_set(entry, "steps", "[{ss ss si si}]", "kind", "gather", "shader", "map/gather.glsl",
                "count", 2, "invocations", n);
    fixture_set(entry, "sources", "[s]", "whole");
    if (tuned && backend == BACKEND_FRAGMENT && g_str_equal(workload, "histogram"))
        fixture_set(entry, "algorithm", "s", "deep");
}

static void sweep_size(json_t *record, const char *workload, int n, const char *parameters)
{
    for (BackendId backend = 0; backend < BACKEND_COUNT; backend++) {
        if (backend_table[backend].opt_in || ON_BROWSER_ONLY >> backend & 1)
            continue;
        if (backend != BACKEND_CPU)
            sweep_case(record, workload, backend, false, n, parameters);
        sweep_case(record, workload, backend, true, n, parameters);
    }
}

json_t *fixture_sweep(unsigned seeds)
{
    static const char *const workloads[] = {"map", "reduce", "scan", "histogram", "splat"};
    json_t *record = fixture_record("run");
    add_work(record, "map/gather.glsl", "// One texel each.\n#include \"common/fold.glsl\"\n");
    fixture_set(record, "variants", "{s{ss}}", "map/op/fragment/tuned", "description",
                "Wide texels.");
    fixture_ceiling(record, "vulkan", "launch", 0, 0.018);
    for (int n = 1 << 10; n <= 1 << 22; n *= 4) {
        fixture_ceiling(record, "vulkan", "copy", 8.0 * n, 0.015 + n * 8e-8);
        for (unsigned i = 0; i < seeds * G_N_ELEMENTS(workloads); i++) {
            unsigned seed = i / (unsigned)G_N_ELEMENTS(workloads);
            g_autofree char *parameters = seed ? g_strdup_printf("/seed=%u", seed) : g_strdup("");
            sweep_size(record, workloads[i % G_N_ELEMENTS(workloads)], n, parameters);
        }
    }
    sweep_size(record, "histogram", 1 << 18, "/dist=constant");
    json_t *failure = fixture_untimed(record, "splat/op/scatter/tuned/u32/3000", "fail");
    fixture_set(failure, "difference", "s", "splat");
    return record;
}

static void poison(json_t *object, const char *const *keys)
{
    for (; *keys; keys++)
        fixture_set(object, *keys, "s", HOSTILE);
}

static void add_hostile_case(json_t *record, unsigned index)
{
    json_t *entry = fixture_case(record, "map/op/vulkan/tuned/u32/1024", 1);
    poison(entry, (const char *[]){"workload", "op", "variant", "type", "reason", "reproduce",
                                   "algorithm", "path", "cache", NULL});
    g_autofree char *id = g_strdup_printf("%s/%u/b/c/d/e/%s", HOSTILE, index, HOSTILE);
    fixture_set(entry, "id", "s", id);
    fixture_set(entry, "status", "s", index == 0 ? "fail" : "pass");
    fixture_set(entry, index == 0 ? "difference" : "preview", "s", "histogram");
    fixture_set(entry, "tuning", "{ss}", HOSTILE, HOSTILE);
    fixture_set(entry, "parameters", "{ss s[s] ss si}", "dist", HOSTILE, "files", HOSTILE, "kernel",
                HOSTILE, "fps", 30);
    fixture_set(entry, "steps", "[{ss ss}]", "kind", HOSTILE, "shader", HOSTILE);
    fixture_set(entry, "sources", "[s]", "whole");
}

json_t *fixture_hostile(const char *command)
{
    // More than the page keeps in its table, so that the rows held as text are covered too.
    enum { CASES = 1010 };
    json_t *record = fixture_record(command);
    for (size_t i = 0; i < G_N_ELEMENTS(apis); i++) {
        ApiId api = apis[i];
        poison(fixture_device(record, api), (const char *[]){"name", "driver", "limits", NULL});
        fixture_set(fixture_device(record, api), "capabilities", "{ss}", HOSTILE, HOSTILE);
    }
    poison(json_object_get(record, "tool"), (const char *[]){"version", "commit", NULL});
    poison(json_object_get(record, "host"), (const char *[]){"cpu", "os", NULL});
    fixture_set(record, "started", "s", HOSTILE);
    fixture_set(record, "arguments", "[s]", HOSTILE);
    fixture_set(record, "notes", "[s]", HOSTILE);
    fixture_set(record, "environment", "{ss}", HOSTILE, HOSTILE);
    fixture_set(record, "variants", "{s{ss}}", HOSTILE "/" HOSTILE "/vulkan/" HOSTILE,
                "description", HOSTILE);
    fixture_set(record, "probes", "[{ss ss ss ss}]", "backend", "vulkan", "name", HOSTILE,
                "question", HOSTILE, "answer", HOSTILE);
    add_work(record, HOSTILE, HOSTILE "// " HOSTILE "#include \"<img class=injected>\"\n");
    for (unsigned i = 0; i < CASES; i++)
        add_hostile_case(record, i);
    return record;
}

Results *results_from_json(json_t *record, GError **error)
{
    g_autoptr(Results) results = results_new();
    g_autofree char *text = json_dumps(record, 0);
    const Record *decoded = record_decode(text, strlen(text), results->arena, error);
    if (!decoded)
        return NULL;
    results_add_record(results, decoded);
    results_finish(results);
    return g_steal_pointer(&results);
}

Results *fixture_results(json_t *record)
{
    GError *error = NULL;
    Results *results = results_from_json(record, &error);
    g_assert_no_error(error);
    json_decref(record);
    return results;
}

TempFolder *temp_folder_new(void)
{
    return g_dir_make_tmp("gpgpu-reports-XXXXXX", NULL);
}

void temp_folder_free(TempFolder *folder)
{
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    for (const char *name = NULL; (name = g_dir_read_name(listing));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        g_remove(path);
    }
    g_rmdir(folder);
    g_free(folder);
}

static char *save_record(const char *folder, const char *name, json_t *record)
{
    char *path = g_build_filename(folder, name, NULL);
    g_assert_cmpint(json_dump_file(record, path, 0), ==, 0);
    json_decref(record);
    return path;
}

Results *fixture_merge(json_t *first, json_t *second)
{
    g_autoptr(TempFolder) folder = temp_folder_new();
    g_autofree char *first_path = save_record(folder, "first.json", first);
    g_autofree char *second_path = save_record(folder, "second.json", second);
    GError *error = NULL;
    Results *results = results_load((const char *[]){first_path, second_path, NULL}, &error);
    g_assert_no_error(error);
    return results;
}

char *fixture_output(const Results *results, const char *name)
{
    if (g_str_equal(name, "terminal"))
        return report_terminal(results);
    g_autoptr(TempFolder) folder = temp_folder_new();
    GError *error = NULL;
    report_write(results, folder, &error);
    g_assert_no_error(error);
    g_autofree char *path = g_build_filename(folder, name, NULL);
    char *contents = NULL;
    g_file_get_contents(path, &contents, NULL, NULL);
    return contents;
}

Document *table_with_span(const char *long_text)
{
    Document *document = document_new();
    Block *table = document_add_table(document, (const char *[]){"a", "second", "c", NULL}, NULL);
    table_add(table, TONE_BEST, "日本");
    table_add(table, TONE_PLAIN, "%s", long_text)->span = 2;
    return document;
}
