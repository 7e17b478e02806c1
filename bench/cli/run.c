#include "bench/cases/case_matrix.h"
#include "bench/cli/commands.h"
#include "bench/cli/session_command.h"
#include "bench/input/numbers.h"
#include "bench/run/rounds.h"
#include "bench/run/sweep.h"

enum { MAX_ROUNDS = 2000 };

static bool parse(SessionCommand *command, RunRules *rules, GStrv arguments, GError **error)
{
    const char *cache = NULL;
    const char *sample_time = NULL;
    const char *rounds = NULL;
    const char *max_time = NULL;
    static const char *const caches[] = {"warm", "cold", NULL};
    const Option options[] = {
        {"cache", "STATE", "cold or warm at each dispatch (default: cold on hardware)",
         .value = &cache},
        {"sample-time", "SECONDS",
         "The most time to sample one case's dispatch (default 0.2; 0.03 in the sweep)",
         .value = &sample_time},
        {"rounds", "N", "Time every case in N fresh workers (default: 1 to 12, as verdicts need)",
         .value = &rounds},
        {"max-time", "SECONDS",
         "Stop adding rounds then (default 20; in the sweep 55, or 120 on hardware)",
         .value = &max_time},
        {0},
    };
    g_autoptr(GOptionContext) context = new_option_context(
        NULL, "Checks and times cases, and writes results.json, the CSVs and report.html.",
        "Examples:\n  gpgpu-bench run\n"
        "  gpgpu-bench run --workload scan --backend fragment,vulkan --size 2^16..2^22\n"
        "  gpgpu-bench run --workload histogram --input photo.png -o photo\n"
        "  gpgpu-bench run --kernel add.glsl --input a=a.npy --input b=b.npy --output sum:f32\n"
        "  gpgpu-bench run --op life --grid 512x512 --steps 100 --submit once,each,readback\n"
        "  gpgpu-bench run --workload histogram --fps 30\n");
    options_add(context, "Timing:", options);
    if (!session_command_parse(command, COMMAND_RUN, context, arguments, error))
        return false;

    command->session.cache = cache;
    rules->is_sweep = selection_is_sweep(&command->selection);
    rules->budget_s = rules->is_sweep ? SWEEP_BUDGET_S : NAMED_BUDGET_S;
    unsigned cold = 0;
    if ((cache && !parse_name("cache state", cache, caches, &cold, error)) ||
        (rounds && !parse_number("--rounds", rounds, 1, MAX_ROUNDS, &rules->rounds, error)) ||
        (max_time && !parse_real("--max-time", max_time, 0.001, 1e6, &rules->max_time_s, error)) ||
        (sample_time &&
         !parse_real("--sample-time", sample_time, 0.001, 3600, &rules->budget_s, error)))
        return false;
    rules->cold = (Optional){.is_set = cache != NULL, .value = cold};
    return true;
}

int command_run(GStrv arguments, GError **error)
{
    g_auto(SessionCommand) command = {0};
    RunRules rules = {0};
    if (!parse(&command, &rules, arguments, error))
        return EXIT_USAGE;
    // The sweep is expanded for hardware, so that bad input is refused before any device is opened.
    g_autoptr(GArray) cases = run_matrix(&command.selection, HARDWARE_SWEEP_END, error);
    if (!cases || !session_command_open(&command, cases, error))
        return EXIT_USAGE;
    device_set_try_claims(&command.session.devices, cases_backends(cases));
    if (rules.is_sweep)
        sweep_fit(cases, &command.session.devices,
                  !command.selection.variants && !command.selection.filters);

    session_command_shard(&command, cases);
    if (!run_rounds(&command.session, cases, rules, error))
        return EXIT_USAGE;
    return session_command_finish(&command, error);
}
