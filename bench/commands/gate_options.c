#include "bench/commands/gate_options.h"

#include "bench/commands/commands.h"
#include "bench/sizes.h"

#include <stdio.h>

#define DEFAULT_THRESHOLD_PERCENT 3.0
#define MAX_THRESHOLD_PERCENT 1000.0

GOptionGroup *gate_options(GateOptions *options)
{
    const GOptionEntry entries[] = {
        {"threshold", 0, 0, G_OPTION_ARG_FILENAME, &options->threshold,
         "The least change in time that counts (default 3)", "PERCENT"},
        {"gate", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &options->phases,
         "Phases that gate besides dispatch: upload, readback, setup", "LIST"},
        G_OPTION_ENTRY_NULL,
    };
    GOptionGroup *group = g_option_group_new("gate", "Verdicts:", "", NULL, NULL);
    g_option_group_add_entries(group, entries);
    return group;
}

bool gate_options_read(const GateOptions *options, GateRules *rules, GError **error)
{
    double percent = DEFAULT_THRESHOLD_PERCENT;
    if (options->threshold &&
        !parse_real("--threshold", options->threshold, 0, MAX_THRESHOLD_PERCENT, &percent, error))
        return false;
    *rules = (GateRules){percent / 100, 1U << PHASE_DISPATCH};
    g_autofree char *joined = options->phases ? g_strjoinv(",", options->phases) : g_strdup("");
    g_auto(GStrv) names = g_strsplit(joined, ",", -1);
    for (char **name = names; *name; name++) {
        GatePhase phase = 0;
        if (!parse_name("phase", g_strstrip(*name), PHASE_NAMES, &phase, error))
            return false;
        rules->gated |= 1U << phase;
    }
    return true;
}

void gate_options_clear(GateOptions *options)
{
    g_free(options->threshold);
    g_strfreev(options->phases);
}

int judgement_status(Judgement judgement)
{
    static const ExitStatus statuses[] = {[JUDGED_CLEAR] = EXIT_WELL,
                                          [JUDGED_REGRESSED] = EXIT_FAILED,
                                          [NOT_JUDGED] = EXIT_NOTHING_RAN};
    return (int)statuses[judgement];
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
