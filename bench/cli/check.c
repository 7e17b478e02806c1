#include "bench/cases/case_matrix.h"
#include "bench/check/caselist.h"
#include "bench/check/check_scheduler.h"
#include "bench/check/probe_records.h"
#include "bench/cli/commands.h"
#include "bench/cli/session_command.h"
#include "bench/input/numbers.h"

enum { MAX_JOBS = 256, DEFAULT_MAX_JOBS = 4 };

typedef struct {
    SessionCommand command;
    Expectations expectations;
    const char *level;
    uint32_t jobs;
    GPtrArray *drivers; // patterns
} Check;

static void check_clear(Check *check)
{
    session_command_clear(&check->command);
    expectations_clear(&check->expectations);
    g_ptr_array_unref(check->drivers);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Check, check_clear)

static bool parse_drivers(Check *check, GStrv texts, GError **error)
{
    for (GStrv text = texts; text && *text; text++) {
        if (!patterns_add(check->drivers, *text, error)) {
            g_prefix_error(error, "--require-driver: ");
            return false;
        }
    }
    return true;
}

static bool parse(Check *check, GStrv arguments, GError **error)
{
    ExpectationFiles files = {0};
    const char *jobs = NULL;
    GStrv drivers = NULL;
    const Option options[] = {
        {"level", "LEVEL", "quick, default or full", .value = &check->level},
        {"jobs", "N", "Cases to run side by side (default: the cores, up to 4)", 'j',
         .value = &jobs},
        {"expect-file", "FILE", "Known failures, as id,Status lines",
         .values = &files.expectations},
        {"baseline", "FILE", "deqp-runner's name for --expect-file", .values = &files.expectations},
        {"skips", "FILE", "Patterns of cases not to run", .values = &files.skips},
        {"flakes", "FILE", "Patterns of known flakes", .values = &files.flakes},
        {"caselist", "FILE", "Run these ids, and fail if any does not run",
         .values = &files.caselist},
        {"require-driver", "PATTERN",
         "Fail unless each device's name or driver matches one of these", .values = &drivers},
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
    check->command.session.expectations = &check->expectations;
    check->command.session.expectations_of = expectations_rules;
    return session_command_parse(&check->command, COMMAND_CHECK, context, arguments, error) &&
           expectations_load(&check->expectations, &files, error) &&
           parse_drivers(check, drivers, error) &&
           (!jobs || parse_number("--jobs", jobs, 1, MAX_JOBS, &check->jobs, error)) &&
           (!selection_values(&check->command.selection, "fps") ||
            refuse_unused("fps", "`check` times nothing, and `run` checks every frame", error));
}

static bool check_drivers(const Check *check, unsigned backends, GError **error)
{
    if (check->drivers->len > 0 && backends == ON_CPU)
        return refuse_unused("require-driver", "it is for GPU backends", error);
    for (unsigned api = 0; check->drivers->len > 0 && api < GPU_API_COUNT; api++) {
        const DeviceRecord *device = check->command.session.devices.by_api[api];
        if (device && !patterns_match(check->drivers, device->name) &&
            !patterns_match(check->drivers, device->driver))
            return bench_error(error, EXIT_FAILED,
                               "the %s device is %s (%s), which --require-driver rules out",
                               api_names[api], device->name, device->driver);
    }
    return true;
}

int command_check(GStrv arguments, GError **error)
{
    g_auto(Check)
        check = {.jobs = MIN(g_get_num_processors(), DEFAULT_MAX_JOBS), .drivers = patterns_new()};
    const Selection *selection = &check.command.selection;
    const Expectations *expectations = &check.expectations;
    Session *session = &check.command.session;
    if (!parse(&check, arguments, error))
        return EXIT_USAGE;
    g_autoptr(GArray) cases = check_matrix(
        selection, check.level, expectations->required ? LEVEL_FULL : LEVEL_DEFAULT, error);
    if (!cases)
        return EXIT_USAGE;
    g_autoptr(GPtrArray) missing = g_ptr_array_new();
    if (expectations->required)
        caselist_apply(expectations, selection, cases, missing);
    unsigned backends = cases_backends(cases);
    if (!session_command_open(&check.command, cases, error) ||
        !check_drivers(&check, backends, error))
        return EXIT_USAGE;

    // A user who spells out one case wants that case alone, on the device as it claims to be.
    unsigned probed = selection_names_problems(selection) ? 0 : backends & ON_GPU;
    device_set_try_claims(&session->devices, probed);
    session_command_shard(&check.command, cases);
    if (!session_begin(session, cases, error) || !record_claims(session, expectations, error) ||
        !caselist_record_missing(expectations, missing, session, error) ||
        !run_checks(session, expectations, cases, check.jobs, error))
        return EXIT_USAGE;
    for (BackendId backend = 0; backend < BACKEND_COUNT && !interrupted(); backend++)
        if (probed >> backend & 1 && !record_probes(session, expectations, backend, error))
            return EXIT_USAGE;
    return session_command_finish(&check.command, error);
}
