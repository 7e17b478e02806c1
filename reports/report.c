#include "reports/report.h"
#include "reports/analysis/gate.h"

#include "reports/formats/baseline.h"
#include "reports/formats/csv.h"
#include "reports/formats/html/page.h"
#include "reports/formats/junit.h"
#include "reports/sections/conformance.h"
#include "reports/sections/extra_sections.h"
#include "reports/sections/overview.h"
#include "reports/sections/side_by_side.h"
#include "reports/sections/verdicts.h"

#include <errno.h>

// A terminal is read from the bottom, and a pull request from the top.
typedef enum { ANSWER_FIRST, ANSWER_LAST } Order;

static void add_outcome(Document *document, const Testbed *testbed)
{
    g_autofree char *outcome = outcome_sentence(testbed);
    document_add(document, BLOCK_HEADING, "%s", outcome);
    overview_warnings(document, testbed);
}

static void drop_heading_if_last(Document *document)
{
    if (((const Block *)document->pdata[document->len - 1])->kind == BLOCK_HEADING)
        g_ptr_array_remove_index(document, document->len - 1);
}

static void add_studies(Document *document, const Testbed *testbed)
{
    static const struct {
        const char *heading;
        Study *add;
    } studies[] = {
        {FRAMES_HEADING, study_frames},
        {SUBMISSION_HEADING, study_submission},
        {TRANSFERS_HEADING, study_transfers},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(studies); i++) {
        document_add(document, BLOCK_HEADING, "%s", studies[i].heading);
        studies[i].add(document, testbed);
        drop_heading_if_last(document);
    }
}

static void add_run(Document *document, const Testbed *testbed, Order order)
{
    static const struct {
        const char *heading;
        void (*add)(Document *, const GArray *);
    } parts[] = {
        {"Which technique", verdicts_fastest},
        {"Break-even against the CPU", verdicts_break_even},
        {"Dispatch time", verdicts_times},
    };
    static const unsigned sequences[][G_N_ELEMENTS(parts)] = {
        [ANSWER_FIRST] = {0, 2, 1}, [ANSWER_LAST] = {1, 0, 2}};
    g_autoptr(GArray) verdicts = testbed_verdicts(testbed);
    // Whoever runs a study came for its answer.
    if (order == ANSWER_FIRST)
        add_studies(document, testbed);
    for (size_t i = 0; i < G_N_ELEMENTS(parts) && verdicts->len > 0; i++) {
        document_add(document, BLOCK_HEADING, "%s", parts[sequences[order][i]].heading);
        parts[sequences[order][i]].add(document, verdicts);
        drop_heading_if_last(document);
    }
    if (order == ANSWER_LAST)
        add_studies(document, testbed);
}

static void add_check(Document *document, const Testbed *testbed)
{
    conformance_probes(document, testbed);
    g_autoptr(GArray) cells = conformance_cells(testbed);
    document_add(document, BLOCK_HEADING, "Conformance");
    conformance_grid(document, testbed, cells);
}

static Document *summarise(const Results *results, Order order)
{
    Document *document = document_new();
    bool several = results->testbeds->len > 1;
    if (several) {
        document_add(document, BLOCK_TITLE, "gpgpu-bench: testbeds side by side");
        side_by_side(document, results);
    }
    for (unsigned i = 0; i < results->testbeds->len; i++) {
        const Testbed *testbed = results->testbeds->pdata[i];
        g_autofree char *subject =
            several ? g_strdup_printf("Testbed %u:", testbed->number) : g_strdup("gpgpu-bench");
        g_autofree char *name = testbed_name(testbed);
        document_add(document, BLOCK_TITLE, "%s %s on %s", subject,
                     testbed->is_check ? "check" : "run", name);
        overview_devices(document, testbed);
        if (order == ANSWER_FIRST)
            add_outcome(document, testbed);
        if (testbed->is_check)
            add_check(document, testbed);
        else
            add_run(document, testbed, order);
        conformance_failures(document, testbed);
        if (!testbed_is_judged(testbed))
            conformance_reasons(document, testbed);
        if (order == ANSWER_LAST)
            add_outcome(document, testbed);
    }
    return document;
}

char *report_terminal(const Results *results)
{
    g_autoptr(Document) summary = summarise(results, ANSWER_LAST);
    return g_string_free(terminal_render(summary), false);
}

static GString *summary_render(const Results *results)
{
    g_autoptr(Document) summary = summarise(results, ANSWER_FIRST);
    return markdown_render(summary);
}

typedef struct {
    const char *name;
    GString *(*render)(const Results *); // NULL for no file
    const Results *results;
    const char *folder;
    GThread *thread;
} ReportFile;

// Returns the GError, if any.
static void *write_file(void *data)
{
    const ReportFile *file = data;
    g_autoptr(GString) contents = file->render(file->results);
    g_autofree char *path = g_build_filename(file->folder, file->name, NULL);
    GError *error = NULL;
    if (contents)
        g_file_set_contents(path, contents->str, (gssize)contents->len, &error);
    return error;
}

bool report_write(const Results *results, const char *folder, GError **error)
{
    if (g_mkdir_with_parents(folder, 0777) != 0) {
        int cause = errno;
        g_set_error(error, G_FILE_ERROR, (int)g_file_error_from_errno(cause),
                    "cannot make the folder %s: %s", folder, g_strerror(cause));
        return false;
    }
    ReportFile files[] = {
        {"results.csv", csv_render, results, folder},
        {"report.html", page_render, results, folder},
        {"summary.md", summary_render, results, folder},
        {"junit.xml", junit_render, results, folder},
        {"failures.csv", baseline_render, results, folder},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++)
        files[i].thread = g_thread_new(files[i].name, write_file, &files[i]);
    bool written = true;
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
        GError *failure = g_thread_join(files[i].thread);
        if (failure)
            g_propagate_error(written ? error : NULL, failure);
        written &= !failure;
    }
    return written;
}
