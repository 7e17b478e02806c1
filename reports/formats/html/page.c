// The frame of the page, and the order of its sections.
#include "reports/formats/html/page.h"

#include "backends/embedded.h"
#include "reports/sections/overview.h"
#include "reports/sections/sections.h"

typedef struct {
    const char *id, *link;
    const char *heading, *introduction; // may be NULL
    // One of the three is set.
    void (*append_one)(GString *html, const Testbed *testbed);
    void (*append_all)(GString *html, const Results *results);
    const Section *run_section; // not shown for a check; its heading is the default
} PageSection;

static void html_side_by_side(GString *html, const Results *results)
{
    g_autoptr(Document) document = document_new();
    if (results->testbeds->len > 1)
        side_by_side(document, results);
    html_document(html, document);
}

static void html_run_details(GString *html, const Testbed *testbed)
{
    html_blocks(html, overview_run_details, testbed);
}

// clang-format off
static const PageSection SECTIONS[] = {
    {.id = "testbeds", .link = "Side by side", .append_all = html_side_by_side},
    {.id = "answer", .link = "Answer", .append_one = html_answer},
    {.id = "frames", .link = "Frames", .run_section = &FRAMES_SECTION},
    {.id = "submission", .link = "Submission", .run_section = &SUBMISSION_SECTION},
    {.id = "transfers", .link = "Transfers", .run_section = &TRANSFERS_SECTION},
    {.id = "break-even", .link = "Break-even", .run_section = &BREAK_EVEN_SECTION,
     .heading = "When does the GPU beat the CPU?"},
    {.id = "throughput", .link = "Throughput", .append_one = html_throughput,
     .heading = "Throughput against size",
     .introduction = "Higher is faster. Solid lines are the tuned variants, and the ceiling is the "
                     "device's fastest copy of as many bytes. Marks that would cover each other "
                     "stand side by side. Whiskers show the spread of the times."},
    {.id = "phases", .link = "Phases", .append_one = html_phases, .heading = "Where the time goes",
     .introduction = "One job from a cold start, with each backend's fastest variant. Setup is paid "
                     "once: context opens the device, compile builds the shaders, and alloc makes "
                     "the arrays. The time axis is logarithmic."},
    {.id = "tuning", .link = "Tuning", .append_one = html_tuning,
     .heading = "Textbook against tuned",
     .introduction = "Hollow marks are textbook and solid marks are tuned, at the largest size "
                     "that timed both. The speed-up is on the right."},
    {.id = "conformance", .link = "Conformance", .append_one = html_grid, .heading = "Conformance"},
    {.id = "outputs", .link = "Outputs", .append_one = html_outputs,
     .heading = "What the device computed",
     .introduction = "Read back from the device. In large outputs, neighbours are summed, or for a heat map averaged."},
    {.id = "methods", .link = "Methods", .append_one = html_methods,
     .heading = "How each cell works"},
    {.id = "cases", .link = "Cases", .append_all = html_cases, .heading = "Every case",
     .introduction = "Open a case for its reason, samples, shaders and command."},
    {.id = "run", .link = "Run", .append_one = html_run_details, .heading = "About this run"},
};
// clang-format on

static void append_testbeds(GString *html, const PageSection *section, const Results *results)
{
    for (EACH(const Testbed, testbed, results->testbeds)) {
        size_t start = html->len;
        g_autofree char *name = testbed_distinction(results, testbed);
        if (results->testbeds->len > 1)
            markup_add(html, "<h3 class='testbed'>Testbed %u: %s</h3>", testbed->number, name);
        size_t after_heading = html->len;
        if (!section->run_section)
            section->append_one(html, testbed);
        else if (!testbed->is_check)
            html_blocks(html, section->run_section->add, testbed);
        if (html->len == after_heading)
            g_string_truncate(html, start);
    }
}

// Leaves out a section that has nothing to show, and says whether it stayed.
static bool append_section(GString *html, const PageSection *section, const Results *results)
{
    size_t start = html->len;
    markup_add(html, "<section id='%s'>", section->id);
    const char *heading = !section->heading && section->run_section ? section->run_section->heading
                                                                    : section->heading;
    if (heading)
        markup_add(html, "<h2><a href='#%s'>%s</a></h2>", section->id, heading);
    if (section->introduction)
        markup_add(html, "<p class='introduction'>%s</p>", section->introduction);
    size_t after_heading = html->len;
    if (section->append_all)
        section->append_all(html, results);
    else
        append_testbeds(html, section, results);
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

// In order, since all share one scope. Each list ends with NULL.
static const char *const STYLES[] = {"style/frame.css",
                                     "style/tables.css",
                                     "style/charts.css",
                                     "style/cases.css",
                                     "style/methods.css",
                                     "answer.css",
                                     NULL};
static const char *const SCRIPTS[] = {"script/dom.js",    "script/view.js",  "script/theme.js",
                                      "script/charts.js", "script/copy.js",  "script/shaders.js",
                                      "script/cases.js",  "script/start.js", NULL};

static char *join_files(const char *const *names)
{
    GString *text = g_string_new(NULL);
    for (; *names; names++) {
        g_autofree char *path = g_strconcat("reports/", *names, NULL);
        g_string_append(text, embedded_text(path));
    }
    return g_string_free(text, false);
}

// The styles take --hue from a backend's class.
static void append_style(GString *html)
{
    g_string_append(html, "<style>");
    for (const Backend *backend = backend_table; backend < backend_table + BACKEND_COUNT; backend++)
        g_string_append_printf(html, ".%s { --hue: light-dark(%s, %s); }\n", backend->name,
                               backend->light_colour, backend->dark_colour);
    g_autofree char *styles = join_files(STYLES);
    g_string_append_printf(html, "%s</style>\n", styles);
}

// The policy lets no other script run and nothing load, even if some text escaped its escaping.
static void append_head(GString *html, const char *title, const char *script)
{
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
    g_checksum_update(checksum, (const guchar *)script, -1);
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
    append_style(html);
}

GString *page_around(const char *title, const char *links, const GString *body)
{
    GString *html = g_string_new(NULL);
    g_autofree char *script = join_files(SCRIPTS);
    append_head(html, title, script);
    g_string_append_printf(html, "<body><header><b>gpgpu-bench</b><nav aria-label='Sections'>%s",
                           links);
    markup_add(html, "</nav></header>\n<main><h1>%s</h1>\n", title);
    g_string_append_len(html, body->str, (gssize)body->len);
    g_string_append_printf(html, "</main>\n<script>%s</script>\n</html>\n", script);
    return html;
}

GString *page_render(const Results *results)
{
    g_autoptr(GString) body = g_string_new(NULL);
    g_autoptr(GString) links = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(SECTIONS); i++)
        if (append_section(body, &SECTIONS[i], results))
            markup_add(links, "<a href='#%s'>%s</a>", SECTIONS[i].id, SECTIONS[i].link);
    html_shader_texts(body, results);
    g_autofree char *title = page_title(results);
    return page_around(title, links->str, body);
}
