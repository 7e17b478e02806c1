#include "reports/report.h"
#include "bench/cli/commands.h"
#include "bench/record/journal.h"
#include "bench/system/output_folder.h"
#include "reports/formats/export.h"
#include "reports/json/json.h"
#include "reports/load/merge.h"

#include <stdio.h>

static bool export(const Results *results, ExportFormat format, const char *folder, GError **error)
{
    g_autofree char *text = results_export(results, format);
    if (!folder) {
        puts(text);
        return true;
    }
    g_autofree char *name = g_strconcat(EXPORT_NAMES[format], ".json", NULL);
    g_autofree char *path = g_build_filename(folder, name, NULL);
    if (!move_aside(folder, (const char *[]){name, NULL}, error) ||
        !g_file_set_contents(path, text, -1, error))
        return false;
    printf("Wrote %s\n", path);
    return true;
}

static bool write_files(const Results *results, const char *folder, GError **error)
{
    static const char *const files[] = {JOURNAL_FILE, RESULTS_FILE, REPORT_FILES, NULL};
    g_autofree char *path = g_build_filename(folder, RESULTS_FILE, NULL);
    unsigned reads = 0;
    for (unsigned i = 0; i < results->files->len; i++)
        reads += same_file(results->files->pdata[i], path);
    g_autofree char *merged = NULL;
    if (reads == 0 && results->files->len == 1) {
        if (!g_file_get_contents(results->files->pdata[0], &merged, NULL, error))
            return false;
    } else if (reads < results->files->len) {
        const Record *record = results_merge(results);
        merged = record ? json_encode(&RECORD_SCHEMA, record) : NULL;
    }
    // A record that was read here stays, with its journal, unless a merged one takes its place.
    return move_aside(folder, reads && !merged ? files + 2 : files, error) &&
           (!merged || g_file_set_contents(path, merged, -1, error)) &&
           report_write(results, folder, error);
}

int command_report(GStrv arguments, GError **error)
{
    const char *folder = NULL;
    const char *format_name = NULL;
    bool gate = false;
    const Option options[] = {
        {"out", "DIR", "The folder to write", 'o', .value = &folder},
        {"gate", NULL, "Exit as one `check` over them all would, and fail if a shard is missing",
         .flag = &gate},
        {"format", "FORMAT",
         "Print google-benchmark or github-action-benchmark JSON, or write DIR/FORMAT.json",
         .value = &format_name},
        {0},
    };
    g_autoptr(GOptionContext) context = new_option_context(
        "RESULTS...",
        "Rebuilds the report, the CSV and the summary from results files or their folders.\n"
        "Shards are merged, and devices or drivers are set side by side.",
        "Examples:\n  gpgpu-bench report shard1 shard2 --gate -o merged\n"
        "  gpgpu-bench report laptop/results.json board/results.json -o both\n"
        "  gpgpu-bench report out --format google-benchmark > out.gbench.json\n");
    options_add(context, "Output:", options);
    GStrv paths = NULL;
    ExportFormat format = 0;
    if (!parse_arguments(context, arguments, &paths, error) ||
        (format_name && !parse_name("format", format_name, EXPORT_NAMES, &format, error)))
        return EXIT_USAGE;
    if (!paths[0] || (!folder && !format_name && !gate)) {
        usage_error(error, "name the results and a folder: gpgpu-bench report RESULTS... -o DIR");
        return EXIT_USAGE;
    }

    g_autoptr(Results) results = results_load((const char *const *)paths, error);
    g_autoptr(FolderClaim) claim = results && folder ? claim_folder(folder, error) : NULL;
    if (!results || (folder && !claim))
        return EXIT_USAGE;
    if (format_name ? !export(results, format, folder, error)
                    : folder && !write_files(results, folder, error))
        return EXIT_USAGE;
    if (!format_name)
        print_summary(results, folder);
    if (!gate)
        return EXIT_OK;
    return results_are_whole(results) ? judgement_status(results_judgement(results)) : EXIT_FAILED;
}
