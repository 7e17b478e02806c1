#include "bench/cli/commands.h"
#include "bench/cli/gate_options.h"
#include "bench/system/output_folder.h"

int command_compare(GStrv arguments, GError **error)
{
    const char *folder = NULL;
    GateOptions options = {0};
    const Option entries[] = {
        {"out", "DIR", "The folder for comparison.csv, .md and .html (default: only print)", 'o',
         .value = &folder},
        {0},
    };
    g_autoptr(GOptionContext) context = new_option_context(
        "OLD NEW",
        "Compares two results files, or their folders, and exits with 1 on a regression.\n"
        "Two default runs will do; `run --rounds` with more rounds shows smaller changes.",
        "Examples:\n  gpgpu-bench run --variant tuned --size 1M --rounds 10 -o before\n"
        "  gpgpu-bench run --variant tuned --size 1M --rounds 10 -o after\n"
        "  gpgpu-bench compare before after --threshold 5 --gate readback -o comparison\n");
    options_add(context, "Output:", entries);
    gate_options(context, &options);
    GStrv paths = NULL;
    GateRules rules;
    if (!parse_arguments(context, arguments, &paths, error) ||
        !gate_options_read(&options, &rules, error))
        return EXIT_USAGE;
    if (g_strv_length(paths) != 2) {
        usage_error(error, "name two results: gpgpu-bench compare OLD NEW");
        return EXIT_USAGE;
    }

    g_autoptr(Results) base = results_load((const char *[]){paths[0], NULL}, error);
    g_autoptr(Results) new = base ? results_load((const char *[]){paths[1], NULL}, error) : NULL;
    if (!new)
        return EXIT_USAGE;
    g_autoptr(FolderClaim) claim = folder ? claim_folder(folder, error) : NULL;
    if (folder && (!claim || !move_aside(folder, (const char *[]){COMPARISON_FILES, NULL}, error)))
        return EXIT_USAGE;
    g_autoptr(RunDiff) diff = run_diff_new(base, new, rules, RUNS_APART);
    return present_diff(diff, folder, error);
}
