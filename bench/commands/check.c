#include "bench/commands/commands.h"
#include "bench/expansion.h"
#include "bench/gate.h"
#include "bench/lanes.h"
#include "bench/sizes.h"

enum { MAX_JOBS = 256, DEFAULT_MOST_JOBS = 4 };

typedef struct {
    Session session;
    GateFiles files;
    Gate gate;
    char *level, *jobs;
    GStrv driver_texts;
    GPtrArray *drivers; // patterns
} Check;

static void check_clear(Check *check)
{
    session_clear(&check->session);
    gate_clear(&check->gate);
    char *texts[] = {check->files.expectations, check->files.skips, check->files.flakes,
                     check->files.caselist,     check->level,       check->jobs};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        g_free(texts[i]);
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
    const GOptionEntry entries[] = {
        {"level", 0, 0, G_OPTION_ARG_FILENAME, &check->level, "quick, default or full", "LEVEL"},
        {"jobs", 'j', 0, G_OPTION_ARG_FILENAME, &check->jobs,
         "Cases to run side by side (default: the cores, up to 4)", "N"},
        {"expect-file", 0, 0, G_OPTION_ARG_FILENAME, &check->files.expectations,
         "Known failures, as id,Status lines", "FILE"},
        {"skips", 0, 0, G_OPTION_ARG_FILENAME, &check->files.skips, "Patterns of cases not to run",
         "FILE"},
        {"flakes", 0, 0, G_OPTION_ARG_FILENAME, &check->files.flakes, "Patterns of known flakes",
         "FILE"},
        {"caselist", 0, 0, G_OPTION_ARG_FILENAME, &check->files.caselist,
         "Run these ids, and fail if any does not run", "FILE"},
        {"require-driver", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &check->driver_texts,
         "Fail unless each device's name or driver matches one of these", "PATTERN"},
        G_OPTION_ENTRY_NULL,
    };
    g_autoptr(GOptionContext) context = new_option_context(
        NULL,
        "Runs the conformance suite, and writes the files of `run`, junit.xml and failures.csv.",
        "Examples:\n  gpgpu-bench check --level quick\n"
        "  gpgpu-bench check --limits minimum --disable all\n"
        "  gpgpu-bench check --backend vulkan --require-driver radv --expect-file known.csv -o "
        "out\n");
    g_option_context_add_main_entries(context, entries, NULL);
    return session_parse(&check->session, context, arguments, error) &&
           gate_load(&check->gate, &check->files, error) && parse_drivers(check, error);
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
    if (check->level && !parse_level(check->level, &level, error))
        return NULL;
    GArray *cases = expand_checks(&check->session.selection, level, check->session.notes, error);
    if (cases && check->gate.required)
        apply_caselist(check, cases, missing);
    return cases;
}

static bool check_drivers(const Check *check, GError **error)
{
    for (ApiId api = 0; check->drivers->len > 0 && api < API_CPU; api++) {
        const json_t *device = check->session.rig.devices[api];
        const char *name = json_text_at(device, "name");
        const char *driver = json_text_at(device, "driver");
        if (device && !patterns_match(check->drivers, name) &&
            !patterns_match(check->drivers, driver))
            return bench_error(error, EXIT_FAILED,
                               "the %s device is %s (%s), which --require-driver rules out",
                               api_name(api), name, driver);
    }
    return true;
}

// The id may be one that this build has never heard of, so its parts are taken as they come.
static bool record_missing(Check *check, const char *id, GError **error)
{
    static const char *const fields[] = {"workload", "op", "backend", "variant", "type"};
    if (record_find(check->session.record, id))
        return true;
    json_t *entry = plain_outcome(STATUS_SKIPPED, "missing: it is in the case list, but this build "
                                                  "and selection have no such case");
    json_object_set_new(entry, "id", json_text(id));
    json_object_set_new(entry, "gate", json_string(gate_judge(&check->gate, id, STATUS_SKIPPED)));
    g_auto(GStrv) parts = g_strsplit(id, "/", -1);
    for (size_t i = 0; i < G_N_ELEMENTS(fields); i++)
        json_object_set_new(entry, fields[i], json_text(parts[i]));
    json_object_set_new(entry, "n",
                        json_integer(g_ascii_strtoll(parts[G_N_ELEMENTS(fields)], NULL, 10)));
    return record_add(check->session.record, "cases", entry, error);
}

static bool run_probes(Session *session, unsigned backends, GError **error)
{
    Rig *rig = &session->rig;
    bool resumed = json_array_size(json_object_get(record_json(session->record), "probes")) > 0;
    for (BackendId backend = 0; backend < BACKEND_CPU && !resumed && !interrupted(); backend++) {
        ApiId api = backend_api(backend);
        if (!(backends >> backend & 1) || !rig->devices[api])
            continue;
        g_auto(Answer) answer = crew_ask(
            rig, &rig->crew, api,
            json_pack("{ss ss}", "do", "probe", "backend", backend_names[backend]), rig->timeout_s);
        if (!answer.reply && !interrupted()) {
            g_autofree char *note = g_strdup_printf("The probes of %s did not finish: %s.",
                                                    backend_names[backend], answer.reason);
            record_note(session->record, note);
        }
        const json_t *probes = json_object_get(answer.reply, "probes");
        for (size_t i = 0; i < json_array_size(probes); i++) {
            json_t *probe = json_incref(json_array_get(probes, i));
            json_object_set_new(probe, "device", json_integer(rig_device_index(rig, api)));
            if (!record_add(session->record, "probes", probe, error))
                return false;
        }
    }
    return true;
}

static bool write_failures(const Record *record, GError **error)
{
    g_autofree char *text = gate_baseline(json_object_get(record_json(record), "cases"));
    g_autofree char *path = g_build_filename(record_folder(record), "failures.csv", NULL);
    return g_file_set_contents(path, text, -1, error);
}

int command_check(GStrv arguments, GError **error)
{
    g_auto(Check) check = {.session.command = "check"};
    Session *session = &check.session;
    uint32_t jobs = MIN(g_get_num_processors(), DEFAULT_MOST_JOBS);
    if (!parse(&check, arguments, error) ||
        (check.jobs && !parse_number("--jobs", check.jobs, 1, MAX_JOBS, &jobs, error)))
        return EXIT_USAGE;
    g_autoptr(GPtrArray) missing = g_ptr_array_new();
    g_autoptr(GArray) cases = choose_cases(&check, missing, error);
    if (!cases || !session_open(session, cases, error) || !check_drivers(&check, error))
        return EXIT_USAGE;
    unsigned backends = cases_backends(cases);
    selection_shard(&session->selection, cases);
    if (!session_begin(session, cases, error))
        return EXIT_USAGE;

    for (unsigned i = 0; i < missing->len; i++)
        if (!record_missing(&check, missing->pdata[i], error))
            return EXIT_USAGE;
    // A user who spells out one case wants that case alone.
    bool probing = !selection_names_problems(&session->selection);
    bool clean_exits = true;
    if (!lanes_run(session, &check.gate, cases, jobs, &clean_exits, error) ||
        (probing && !run_probes(session, backends, error)))
        return EXIT_USAGE;
    // In this order a full disk cannot leave a new baseline beside old results.
    int status = session_finish(session, !clean_exits, error);
    return status != EXIT_USAGE && write_failures(session->record, error) ? status : EXIT_USAGE;
}
