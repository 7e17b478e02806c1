#include "reports/report.h"

#include "reports/csv.h"

bool report_write(const Results *results, const char *folder, GError **error)
{
    g_autoptr(GString) csv = csv_render(results);
    g_autofree char *path = g_build_filename(folder, "results.csv", NULL);
    return g_file_set_contents(path, csv->str, (gssize)csv->len, error);
}

char *report_terminal(const Results *results)
{
    return g_strdup_printf("%zu failures\n", results_failure_count(results));
}
