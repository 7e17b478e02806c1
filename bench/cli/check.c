#include "bench/cases/case_matrix.h"
#include "bench/check/check_scheduler.h"
#include "bench/check/expectations.h"
#include "bench/cli/commands.h"
#include "bench/input/numbers.h"

enum { MAX_JOBS = 256, DEFAULT_MAX_JOBS = 4 };

typedef struct {
    Session session;
    ExpectationFiles files;
    Expectations gate;
    char *level, *jobs;
    GStrv driver_texts;
    GPtrArray *drivers; // patterns
} Check;

static void check_clear(Check *check)
{
    session_clear(&check->session);
    expectations_clear(&check->gate);
    g_strfreev(check->files.expectations);
    g_strfreev(check->files.skips);
    g_strfreev(check->files.flakes);
    g_strfreev(check->files.caselist);
    g_free(check->level);
    g_free(check->jobs);
    g_strfreev(check->driver_texts);
    g_clear_pointer(&check->drivers, g_ptr_array_unref);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Check, check_clear)

static bool parse_drivers(Check *check, GError **error)
{
    check->drivers = patterns_new();
    for (GStrv text = check->driver_texts; text && *text; text++) {
        if (!patterns_add(check->drivers, *text, error)) {
            g_prefix_error(error, "--require-driver: ");
            return false;
        }
    }
    return true;
}

static bool parse(Check *check, GStrv arguments, GError **error)
{
    const Option options[] = {
        {"level", "LEVEL", "quick, default or full", .value = &check->level},
        {"jobs", "N", "Cases to run side by side (default: the cores, up to 4)", 'j',
         .value = &check->jobs},
        {"expect-file", "FILE", "Known failures, as id,Status lines",
         .values = &check->files.expectations},
        {"baseline", "FILE", "deqp-runner's name for --expect-file",
         .values = &check->files.expectations},
        {"skips", "FILE", "Patterns of cases not to run", .values = &check->files.skips},
        {"flakes", "FILE", "Patterns of known flakes", .values = &check->files.flakes},
        {"caselist", "FILE", "Run these ids, and fail if any does not run",
         .values = &check->files.caselist},
        {"require-driver", "PATTERN",
         "Fail unless each device's name or driver matches one of these",
         .values = &check->driver_texts},
        {0},
    };
    g_autoptr(GOptionContext) context = new_option_context(
        NULL,
        "Runs the conformance suite, and writes the files of `run`, junit.xml and failures.csv.",
        "Examples:\n  gpgpu-bench check --level quick\n"
        "  gpgpu-bench check --limits minimum --disable all\n"
        "  gpgpu-bench check --backend vulkan --require-driver radv --expect-file known.csv -o "
        "out\n");
    options_add(context, "Suite and gate:", options);
    check->session.gate = &check->gate;
    return session_parse(&check->session, context, arguments, error) &&
           expectations_load(&check->gate, &check->files, error) && parse_drivers(check, error);
}

// Keeps the listed cases. `missing` gets the listed ids that are not among them.
static void apply_caselist(const Check *check, GArray *cases, GPtrArray *missing)
{
    g_autoptr(GHashTable) found = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    unsigned kept = 0;
    for (unsigned i = 0; i < cases->len; i++) {
        char *id = case_id(&g_array_index(cases, Case, i));
        if (g_hash_table_contains(check->gate.required, id))
            g_array_index(cases, Case, kept++) = g_array_index(cases, Case, i);
        g_hash_table_add(found, id);
    }
    g_array_set_size(cases, kept);

    g_autoptr(GList) listed =
        g_list_sort(g_hash_table_get_keys(check->gate.required), (GCompareFunc)strcmp);
    for (const GList *id = listed; id; id = id->next)
        if (!g_hash_table_contains(found, id->data) &&
            selection_in_shard(&check->session.selection, id->data))
            g_ptr_array_add(missing, id->data);
}

static GArray *choose_cases(Check *check, GPtrArray *missing, GError **error)
{
    Level level = check->gate.required ? LEVEL_FULL : LEVEL_DEFAULT;
    const Selection *selection = &check->session.selection;
    if (check->level &&
        (!parse_level(check->level, &level, error) || !selection_takes_level(selection, error)))
        return NULL;
    if (selection->fps) {
        refuse_unused("fps", "`check` times nothing, and `run` checks every frame", error);
        return NULL;
    }
    GArray *cases = expand_checks(selection, level, check->session.notes, error);
    if (cases && check->gate.required)
        apply_caselist(check, cases, missing);
    return cases;
}

static bool check_drivers(const Check *check, const GArray *cases, GError **error)
{
    if (check->drivers->len > 0 && cases_backends(cases) == ON_CPU)
        return refuse_unused("require-driver", "it is for GPU backends", error);
    for (ApiId api = 0; check->drivers->len > 0 && api < API_CPU; api++) {
        const json_t *device = check->session.rig.devices[api];
        const char *name = json_text_at(device, "name");
        const char *driver = json_text_at(device, "driver");
        if (device && !patterns_match(check->drivers, name) &&
            !patterns_match(check->drivers, driver))
            return bench_error(error, EXIT_FAILED,
                               "the %s device is %s (%s), which --require-driver rules out",
                               api_names[api], name, driver);
    }
    return true;
}

// The id may be one that this build has never heard of, so its parts are taken as they come.
static bool record_by_id(Check *check, const char *id, json_t *entry, GError **error)
{
    static const char *const fields[] = {"workload", "op", "backend", "variant", "type"};
    const char *gate = expectations_judge(&check->gate, id, outcome_status(entry));
    json_object_update_new(entry, json_pack("{so ss*}", "id", json_text(id), "gate", gate));
    g_auto(GStrv) parts = g_strsplit(id, "/", -1);
    for (size_t i = 0; i < G_N_ELEMENTS(fields); i++)
        json_object_set_new(entry, fields[i], json_text(parts[i]));
    json_object_set_new(entry, "n",
                        json_integer(g_ascii_strtoll(parts[G_N_ELEMENTS(fields)], NULL, 10)));
    return record_add(check->session.record, "cases", entry, error);
}

static bool record_missing(Check *check, const char *id, GError **error)
{
    return record_find(check->session.record, id) ||
           record_by_id(check, id,
                        plain_outcome(STATUS_SKIPPED, "missing: it is in the case list, but this "
                                                      "build and selection have no such case"),
                        error);
}

static bool has_probes(const ResultsWriter *record, BackendId backend)
{
    const json_t *probes = json_object_get(record_json(record), "probes");
    for (size_t i = 0; i < json_array_size(probes); i++)
        if (g_str_equal(json_text_at(json_array_get(probes, i), "backend"), backend_names[backend]))
            return true;
    return false;
}

// No answer to a probe is wrong, but a driver that dies of one fails as a case would.
static bool run_probes(Check *check, BackendId backend, GError **error)
{
    Session *session = &check->session;
    Rig *rig = &session->rig;
    ApiId api = backend_api(backend);
    g_autofree char *id = g_strdup_printf("probes/all/%s/textbook/u32/1", backend_names[backend]);
    if (!rig->devices[api] || has_probes(session->record, backend) ||
        expectations_skips(&check->gate, id))
        return true;
    g_auto(Answer) answer = crew_ask(
        rig, &rig->crew, api,
        json_pack("{ss ss}", "do", "probe", "backend", backend_names[backend]), rig->timeout_s);
    if (!answer.reply)
        return interrupted() || record_by_id(check, id, answer_outcome(&answer), error);
    const json_t *probes = json_object_get(answer.reply, "probes");
    for (size_t i = 0; i < json_array_size(probes); i++) {
        json_t *probe = json_incref(json_array_get(probes, i));
        json_object_set_new(probe, "device", json_integer(rig_device_index(rig, api)));
        if (!record_add(session->record, "probes", probe, error))
            return false;
    }
    return true;
}

int command_check(GStrv arguments, GError **error)
{
    g_auto(Check) check = {.session.command = "check"};
    Session *session = &check.session;
    uint32_t jobs = MIN(g_get_num_processors(), DEFAULT_MAX_JOBS);
    if (!parse(&check, arguments, error) ||
        (check.jobs && !parse_number("--jobs", check.jobs, 1, MAX_JOBS, &jobs, error)))
        return EXIT_USAGE;
    g_autoptr(GPtrArray) missing = g_ptr_array_new();
    g_autoptr(GArray) cases = choose_cases(&check, missing, error);
    if (!cases || !session_open(session, cases, error) || !check_drivers(&check, cases, error))
        return EXIT_USAGE;
    unsigned backends = cases_backends(cases);
    session_shard(session, cases);
    if (!session_begin(session, cases, error))
        return EXIT_USAGE;

    for (unsigned i = 0; i < missing->len; i++)
        if (!record_missing(&check, missing->pdata[i], error))
            return EXIT_USAGE;
    if (!lanes_run(session, cases, jobs, error))
        return EXIT_USAGE;
    // A user who spells out one case wants that case alone.
    unsigned probed = selection_names_problems(&session->selection) ? 0 : backends;
    for (BackendId backend = 0; backend < BACKEND_CPU && !interrupted(); backend++)
        if (probed >> backend & 1 && !run_probes(&check, backend, error))
            return EXIT_USAGE;
    return session_finish(session, error);
}
