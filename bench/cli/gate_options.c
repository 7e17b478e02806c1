#include "bench/cli/gate_options.h"

#include "bench/cli/commands.h"
#include "bench/input/numbers.h"

#include <stdio.h>

#define MAX_THRESHOLD_PERCENT 1000.0

void gate_options(GOptionContext *context, GateOptions *options)
{
    const Option entries[] = {
        {"threshold", "PERCENT", "The least change in time that counts (default 3)",
         .value = &options->threshold},
        {"gate", "LIST", "Phases that gate besides dispatch: upload, readback, setup",
         .list = &options->phases},
        {0},
    };
    options_add(context, "Verdicts:", entries);
}

bool gate_options_read(const GateOptions *options, GateRules *rules, GError **error)
{
    double percent = DEFAULT_THRESHOLD_PERCENT;
    if (options->threshold &&
        !parse_real("--threshold", options->threshold, 0, MAX_THRESHOLD_PERCENT, &percent, error))
        return false;
    *rules = (GateRules){percent / 100, 1U << PHASE_DISPATCH};
    for (char **name = options->phases; name && *name; name++) {
        Phase phase = 0;
        if (!parse_name("phase", *name, PHASE_NAMES, &phase, error))
            return false;
        rules->gated |= 1U << phase;
    }
    return true;
}

int present_diff(const RunDiff *diff, const char *folder, GError **error)
{
    g_autofree char *text = run_diff_terminal(diff);
    fputs(text, stdout);
    if (folder && !run_diff_write(diff, folder, error))
        return EXIT_USAGE;
    if (folder)
        print_report_path(folder, "comparison.html");
    return judgement_status(run_diff_judgement(diff));
}
