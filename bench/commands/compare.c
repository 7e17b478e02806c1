#include "bench/commands/commands.h"
#include "bench/commands/gate_options.h"
#include "bench/text_file.h"

int command_compare(GStrv arguments, GError **error)
{
    g_autofree char *folder = NULL;
    g_auto(GateOptions) options = {0};
    const GOptionEntry entries[] = {
        {"out", 'o', 0, G_OPTION_ARG_FILENAME, &folder,
         "The folder for comparison.csv, .md and .html (default: only print)", "DIR"},
        G_OPTION_ENTRY_NULL,
    };
    g_autoptr(GOptionContext) context = new_option_context(
        "OLD NEW",
        "Compares two results files, or their folders, and exits with 1 on a regression.\n"
        "Times need several processes a side, or it exits with 3: make both with `run --rounds`.",
        "Examples:\n  gpgpu-bench run --variant tuned --size 1M --rounds 10 -o before\n"
        "  gpgpu-bench run --variant tuned --size 1M --rounds 10 -o after\n"
        "  gpgpu-bench compare before after --threshold 5 --gate readback -o comparison\n");
    g_option_context_add_main_entries(context, entries, NULL);
    g_option_context_add_group(context, gate_options(&options));
    g_auto(GStrv) paths = NULL;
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
    if (!new || (folder && !make_writable_folder(folder, error)))
        return EXIT_USAGE;
    g_autoptr(RunDiff) diff = run_diff_new(base, new, rules, RUNS_APART);
    return present_diff(diff, folder, error);
}
