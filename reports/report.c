#include "reports/report.h"

#include "reports/formats/html/page.h"
#include "reports/sections/sections.h"

char *report_terminal(const Results *results)
{
    g_autoptr(Document) summary = summary_document(results, OUTCOME_LAST);
    return g_string_free(terminal_render(summary), false);
}

static GString *summary_render(const Results *results)
{
    g_autoptr(Document) summary = summary_document(results, OUTCOME_FIRST);
    return markdown_render(summary);
}

bool report_write(const Results *results, const char *folder, GError **error)
{
    static const struct {
        const char *name;
        GString *(*render)(const Results *); // gives NULL for no file
    } files[] = {
        {"results.csv", csv_render},       {"report.html", page_render},
        {"summary.md", summary_render},    {"junit.xml", junit_render},
        {"failures.csv", baseline_render}, {"verdicts.csv", verdicts_render},
    };
    // One file that cannot be written does not cost the user the others.
    bool written = true;
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
        GString *text = files[i].render(results);
        written &= !text || write_output(folder, files[i].name, text, written ? error : NULL);
    }
    return written;
}
