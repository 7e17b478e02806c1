// The frame of the page, and the order of its sections.
#include "reports/formats/html/page.h"

#include "reports/formats/html/sections.h"
#include "reports/sections/extra_sections.h"
#include "reports/sections/overview.h"
#include "reports/sections/side_by_side.h"
#include "reports/sections/verdicts.h"

#include <gio/gio.h>

// Made by glib-compile-resources.
GResource *report_page_get_resource(void);

typedef struct {
    const char *id, *link, *heading, *introduction;
    // One of the three is set.
    void (*append_one)(GString *html, const Subject *subject);
    void (*append_all)(GString *html, const Results *results);
    Study *study;
} Section;

static void html_side_by_side(GString *html, const Results *results)
{
    g_autoptr(Document) document = document_new();
    if (results->testbeds->len > 1)
        side_by_side(document, results);
    html_document(html, document);
}

static void html_break_even(GString *html, const Subject *subject)
{
    g_autoptr(Document) document = document_new();
    if (subject->verdicts->len > 0)
        verdicts_break_even(document, subject->verdicts);
    html_document(html, document);
}

static void html_circumstances(GString *html, const Subject *subject)
{
    g_autoptr(Document) document = document_new();
    overview_run_details(document, subject->testbed);
    html_document(html, document);
}

static const Section SECTIONS[] = {
    {"testbeds", "Side by side", "", "", .append_all = html_side_by_side},
    {"answer", "Answer", "", "", html_answer},
    {"frames", "Frames", FRAMES_HEADING, "", .study = study_frames},
    {"submission", "Submission", SUBMISSION_HEADING, "", .study = study_submission},
    {"transfers", "Transfers", TRANSFERS_HEADING, "", .study = study_transfers},
    {"break-even", "Break-even", "When does the GPU beat the CPU?", "", html_break_even},
    {"throughput", "Throughput", "Throughput against size",
     "Higher is faster. Solid lines are the tuned variants, and whiskers are 95% intervals. The "
     "ceiling is the device's fastest copy of as many bytes.",
     html_throughput},
    {"phases", "Phases", "Where the time goes",
     "One job from a cold start, with each backend's fastest variant. The total is on the right.",
     html_phases},
    {"tuning", "Tuning", "Textbook against tuned",
     "Hollow marks are textbook and solid marks are tuned, at the largest size that timed both. "
     "The speed-up is on the right.",
     html_tuning},
    {"conformance", "Conformance", "Conformance", "", html_conformance},
    {"outputs", "Outputs", "What the device computed",
     "Read back from the device. In large outputs, neighbours are summed.", html_outputs},
    {"methods", "Methods", "How each cell works", "", html_methods},
    {"cases", "Cases", "Every case", "Open a case for its reason, samples and command.",
     .append_all = html_cases},
    {"run", "Run", "About this run", "", html_circumstances},
};

static void append_study(GString *html, Study *study, const Testbed *testbed)
{
    g_autoptr(Document) document = document_new();
    if (!testbed->is_check)
        study(document, testbed);
    html_document(html, document);
}

static void append_testbeds(GString *html, const Section *section, const GArray *subjects)
{
    for (unsigned i = 0; i < subjects->len; i++) {
        const Subject *subject = &g_array_index(subjects, Subject, i);
        size_t start = html->len;
        g_autofree char *name = testbed_name(subject->testbed);
        if (subjects->len > 1)
            markup_add(html, "<h3 class='testbed'>Testbed %u <small>%s</small></h3>",
                       subject->testbed->number, name);
        size_t after_heading = html->len;
        if (section->study)
            append_study(html, section->study, subject->testbed);
        else
            section->append_one(html, subject);
        if (html->len == after_heading)
            g_string_truncate(html, start);
    }
}

// Leaves out a section that has nothing to show, and says whether it stayed.
static bool append_section(GString *html, const Section *section, const Results *results,
                           const GArray *subjects)
{
    size_t start = html->len;
    markup_add(html, "<section id='%s'>", section->id);
    if (*section->heading)
        markup_add(html, "<h2><a href='#%s'>%s</a></h2>", section->id, section->heading);
    if (*section->introduction)
        markup_add(html, "<p class='introduction'>%s</p>", section->introduction);
    size_t after_heading = html->len;
    if (section->append_all)
        section->append_all(html, results);
    else
        append_testbeds(html, section, subjects);
    if (html->len == after_heading) {
        g_string_truncate(html, start);
        return false;
    }
    g_string_append(html, "</section>\n");
    return true;
}

static char *page_title(const Results *results)
{
    if (results->testbeds->len != 1)
        return g_strdup_printf("%u testbeds side by side", results->testbeds->len);
    const Testbed *testbed = results->testbeds->pdata[0];
    g_autofree char *name = testbed_name(testbed);
    return g_strdup_printf(
        testbed->is_check ? "Does GPGPU work on %s?" : "Which technique should I use on %s?", name);
}

static GBytes *embedded(const char *path)
{
    return g_resource_lookup_data(report_page_get_resource(), path, 0, NULL);
}

// The policy lets no other script run and nothing load, even if some text escaped its escaping.
static void append_head(GString *html, const char *title, GBytes *script)
{
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
    g_checksum_update(checksum, g_bytes_get_data(script, NULL), (gssize)g_bytes_get_size(script));
    uint8_t digest[32];
    size_t length = sizeof digest;
    g_checksum_get_digest(checksum, digest, &length);
    g_autofree char *hash = g_base64_encode(digest, length);
    markup_add(html,
               "<!doctype html>\n<html lang='en'><meta charset='utf-8'>\n"
               "<meta name='viewport' content='width=device-width, initial-scale=1'>\n"
               "<meta http-equiv='Content-Security-Policy' content=\"default-src 'none'; img-src "
               "data:; style-src 'unsafe-inline'; script-src 'sha256-%s'\">\n"
               "<link rel='icon' href='data:,'><title>%s · gpgpu-bench</title>\n",
               hash, title);
    g_autoptr(GBytes) style = embedded("/reports/page.css");
    g_string_append_printf(html, "<style>%s</style>\n", (char *)g_bytes_get_data(style, NULL));
}

GString *page_around(const char *title, const char *links, const GString *body)
{
    GString *html = g_string_new(NULL);
    g_autoptr(GBytes) script = embedded("/reports/page.js");
    append_head(html, title, script);
    g_string_append_printf(html, "<body><header><b>gpgpu-bench</b><nav aria-label='Sections'>%s",
                           links);
    markup_add(html, "</nav></header>\n<main><h1>%s</h1>\n", title);
    g_string_append_len(html, body->str, (gssize)body->len);
    g_string_append_printf(html, "</main>\n<script>%s</script>\n</html>\n",
                           (char *)g_bytes_get_data(script, NULL));
    return html;
}

static void subject_clear(void *subject)
{
    g_array_unref(((Subject *)subject)->verdicts);
}

GString *page_render(const Results *results)
{
    g_autoptr(GArray) subjects = g_array_new(false, false, sizeof(Subject));
    g_array_set_clear_func(subjects, subject_clear);
    for (unsigned i = 0; i < results->testbeds->len; i++) {
        const Testbed *testbed = results->testbeds->pdata[i];
        Subject subject = {.testbed = testbed, .verdicts = testbed_verdicts(testbed)};
        g_array_append_val(subjects, subject);
    }
    g_autoptr(GString) body = g_string_new(NULL);
    g_autoptr(GString) links = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(SECTIONS); i++) {
        if (append_section(body, &SECTIONS[i], results, subjects))
            markup_add(links, "<a href='#%s'>%s</a>", SECTIONS[i].id, SECTIONS[i].link);
    }
    g_autofree char *title = page_title(results);
    return page_around(title, links->str, body);
}
