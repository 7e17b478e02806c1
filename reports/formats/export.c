#include "reports/formats/export.h"

#include "reports/json/json.h"
#include "reports/model/text.h"

enum { EXPORTED_DIGITS = 6 };

const char *const EXPORT_NAMES[] = {"google-benchmark", "github-action-benchmark", NULL};

typedef struct {
    const char *name, *run_name, *run_type, *time_unit;
    double repetitions, repetition_index, threads, iterations, real_time, cpu_time;
    double items_per_second, bytes_per_second, upload_ms, readback_ms, setup_ms;
} GoogleRun;

typedef struct {
    const char *date, *executable, *version, *host;
} GoogleContext;

typedef struct {
    GoogleContext context;
    GPtrArray *benchmarks; // of GoogleRun
} GoogleFile;

typedef struct {
    const char *name, *unit, *range, *extra;
    double value;
} ActionEntry;

// clang-format off
#define TEXT(type, member) {FIELD(type, member), FIELD_TEXT, .always = true}
#define NUMBER(type, member) {FIELD(type, member), FIELD_NUMBER}

static const Schema GOOGLE_RUN_SCHEMA = SCHEMA(GoogleRun,
    TEXT(GoogleRun, name), TEXT(GoogleRun, run_name), TEXT(GoogleRun, run_type),
    NUMBER(GoogleRun, repetitions), NUMBER(GoogleRun, repetition_index), NUMBER(GoogleRun, threads),
    NUMBER(GoogleRun, iterations), NUMBER(GoogleRun, real_time), NUMBER(GoogleRun, cpu_time),
    TEXT(GoogleRun, time_unit),
    NUMBER(GoogleRun, items_per_second), NUMBER(GoogleRun, bytes_per_second),
    NUMBER(GoogleRun, upload_ms), NUMBER(GoogleRun, readback_ms), NUMBER(GoogleRun, setup_ms));

static const Schema GOOGLE_CONTEXT_SCHEMA = SCHEMA(GoogleContext,
    TEXT(GoogleContext, date), TEXT(GoogleContext, executable), TEXT(GoogleContext, version),
    TEXT(GoogleContext, host));

static const Schema GOOGLE_FILE_SCHEMA = SCHEMA(GoogleFile,
    {FIELD(GoogleFile, context), FIELD_STRUCT, .schema = &GOOGLE_CONTEXT_SCHEMA},
    {FIELD(GoogleFile, benchmarks), FIELD_LIST, .always = true, .schema = &GOOGLE_RUN_SCHEMA});

static const Schema ACTION_ENTRY_SCHEMA = SCHEMA(ActionEntry,
    TEXT(ActionEntry, name), TEXT(ActionEntry, unit), NUMBER(ActionEntry, value),
    TEXT(ActionEntry, range), TEXT(ActionEntry, extra));
// clang-format on

// Neither format has a place for the device, so merged testbeds are told apart by name.
static const char *name_of(const Results *results, const Result *result, Arena *arena)
{
    return results->testbeds->len == 1
               ? result->key.id
               : arena_printf(arena, "testbed%u/%s", result->testbed->number, result->key.id);
}

// Each process is one repetition, since compare.py's U test takes repetitions as independent.
// A case with no times is left out, since compare.py stops at an entry that has none.
static void add_google_runs(GPtrArray *runs, const char *name, const Result *result, Arena *arena)
{
    for (size_t i = 0; i < result->timing.round_count; i++) {
        const Round *round = result->timing.rounds[i];
        double ms = round_phase_ms(round, PHASE_DISPATCH);
        GoogleRun run = {.name = name,
                         .run_name = name,
                         .run_type = "iteration",
                         .time_unit = "ms",
                         .repetitions = (double)result->timing.round_count,
                         .repetition_index = (double)i,
                         .threads = 1,
                         .iterations = (double)round->samples[PHASE_DISPATCH].count,
                         .real_time = ms,
                         .cpu_time = ms,
                         .items_per_second = 1e3 * (double)result->key.n / ms,
                         .bytes_per_second = 1e3 * result->outcome.bytes / ms,
                         .upload_ms = round_phase_ms(round, PHASE_UPLOAD),
                         .readback_ms = round_phase_ms(round, PHASE_READBACK),
                         .setup_ms = round_phase_ms(round, PHASE_SETUP)};
        if (ms > 0)
            g_ptr_array_add(runs, arena_copy(arena, &run, sizeof run));
    }
}

static void add_action_entry(GString *entries, const char *name, const Result *result)
{
    Estimate ms = result->timing.ms[PHASE_DISPATCH];
    g_autofree char *range = g_strconcat("± ", text_number((ms.hi - ms.lo) / 2, 2).text, NULL);
    g_autofree char *extra = g_strjoin("\n", result->device ? result->device->name : "",
                                       result->device ? result->device->driver : "", NULL);
    ActionEntry entry = {
        .name = name, .unit = "ms", .value = ms.median, .range = range, .extra = extra};
    g_autofree char *json = json_encode_indented(&ACTION_ENTRY_SCHEMA, &entry, EXPORTED_DIGITS);
    text_list_add(entries, ", ", "%s", g_strchomp(json));
}

char *results_export(const Results *results, ExportFormat format)
{
    g_autoptr(Arena) arena = arena_new();
    g_autoptr(GPtrArray) cases = results_cases(results);
    if (format == EXPORT_GITHUB_ACTION_BENCHMARK) {
        // The file is a bare list, which no schema describes.
        g_autoptr(GString) entries = g_string_new(NULL);
        for (EACH(const Result, result, cases))
            if (result_is_timed(result))
                add_action_entry(entries, name_of(results, result, arena), result);
        return g_strconcat("[", entries->str, "]", NULL);
    }
    const Testbed *first = results->testbeds->pdata[0];
    GoogleContext context = {.date = first->started,
                             .executable = "gpgpu-bench",
                             .version = first->tool,
                             .host = first->host};
    GoogleFile file = {.context = context, .benchmarks = arena_list(arena)};
    for (EACH(const Result, result, cases))
        add_google_runs(file.benchmarks, name_of(results, result, arena), result, arena);
    return g_strchomp(json_encode_indented(&GOOGLE_FILE_SCHEMA, &file, EXPORTED_DIGITS));
}
