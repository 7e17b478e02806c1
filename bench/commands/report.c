#include "reports/report.h"
#include "bench/commands/commands.h"
#include "bench/text_file.h"
#include "reports/regression/export.h"

#include <errno.h>
#include <stdio.h>

static bool export(const Results *results, ExportFormat format, const char *folder, GError **error)
{
    g_autofree char *text = results_export(results, format);
    if (!folder)
        return (puts(text) >= 0 && fflush(stdout) == 0) ||
               usage_error(error, "cannot write the output: %s", g_strerror(errno));
    g_autofree char *path = g_strdup_printf("%s/%s.json", folder, EXPORT_NAMES[format]);
    if (!g_file_set_contents(path, text, -1, error))
        return false;
    printf("Wrote %s\n", path);
    return true;
}

int command_report(GStrv arguments, GError **error)
{
    g_autofree char *folder = NULL;
    g_autofree char *format_name = NULL;
    const GOptionEntry entries[] = {
        {"out", 'o', 0, G_OPTION_ARG_FILENAME, &folder, "The folder to write", "DIR"},
        {"format", 0, 0, G_OPTION_ARG_FILENAME, &format_name,
         "Print google-benchmark or github-action-benchmark JSON, or write DIR/FORMAT.json",
         "FORMAT"},
        G_OPTION_ENTRY_NULL,
    };
    g_autoptr(GOptionContext) context = new_option_context(
        "RESULTS...",
        "Rebuilds the report, the CSV and the summary from results files or their folders.\n"
        "Shards are merged, and devices or drivers are set side by side.",
        "Examples:\n  gpgpu-bench report shard1 shard2 -o merged\n"
        "  gpgpu-bench report laptop/results.json board/results.json -o both\n"
        "  gpgpu-bench report results --format google-benchmark > results.gbench.json\n");
    g_option_context_add_main_entries(context, entries, NULL);
    g_auto(GStrv) paths = NULL;
    ExportFormat format = 0;
    if (!parse_arguments(context, arguments, &paths, error) ||
        (format_name && !parse_name("format", format_name, EXPORT_NAMES, &format, error)))
        return EXIT_USAGE;
    if (!paths[0] || (!folder && !format_name)) {
        usage_error(error, "name the results and a folder: gpgpu-bench report RESULTS... -o DIR");
        return EXIT_USAGE;
    }

    g_autoptr(Results) results = results_load((const char *const *)paths, error);
    if (!results || (folder && !make_writable_folder(folder, error)))
        return EXIT_USAGE;
    if (format_name)
        return export(results, format, folder, error) ? EXIT_WELL : EXIT_USAGE;
    if (!report_write(results, folder, error))
        return EXIT_USAGE;
    print_summary(results, folder);
    return EXIT_WELL;
}
