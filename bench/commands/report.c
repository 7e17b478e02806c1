#include "reports/report.h"
#include "bench/commands/commands.h"
#include "bench/text_file.h"

int command_report(GStrv arguments, GError **error)
{
    g_autofree char *folder = NULL;
    const GOptionEntry entries[] = {
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &folder, "The folder to write", "DIR"},
        G_OPTION_ENTRY_NULL,
    };
    g_autoptr(GOptionContext) context = new_option_context(
        "RESULTS...",
        "Rebuilds the report, the CSV and the summary from results files or their folders.\n"
        "Shards are merged, and devices or drivers are set side by side.",
        "Examples:\n  gpgpu-bench report shard1 shard2 -o merged\n"
        "  gpgpu-bench report laptop/results.json board/results.json -o both\n");
    g_option_context_add_main_entries(context, entries, NULL);
    g_auto(GStrv) paths = NULL;
    if (!parse_arguments(context, arguments, &paths, error))
        return EXIT_USAGE;
    if (!paths[0] || !folder) {
        usage_error(error, "name the results and a folder: gpgpu-bench report RESULTS... -o DIR");
        return EXIT_USAGE;
    }

    g_autoptr(Results) results = results_load((const char *const *)paths, error);
    if (!results || !make_writable_folder(folder, error) || !report_write(results, folder, error))
        return EXIT_USAGE;
    print_summary(results, folder);
    return EXIT_WELL;
}
