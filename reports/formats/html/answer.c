// The first screen: the device, whether everything was right, and the winner of each problem.
#include "reports/formats/html/page.h"
#include "reports/sections/overview.h"
#include "reports/sections/verdicts.h"

#include <math.h>

#define MAX_BAR_LENGTH 1.3 // times the winner's

static void append_bar(GString *html, const Ranking *ranking, BackendId backend, double full_scale)
{
    const Result *result = ranking->best[backend];
    markup_add(html, "<tr class='%s%s' title='%s'><th scope='row'>", backend_names[backend],
               ranking->overall.tied[backend] ? " best" : "", result ? result->key.id : "");
    html_backend(html, backend);
    g_string_append(html, "<td class='bar'>");
    const char *tone = result && status_is_failure(result->outcome.status) ? "bad" : "muted";
    if (result && result_is_timed(result)) {
        double length = result->gelem_per_s / full_scale;
        markup_add(html, "<i class='%s' style='width:%s'></i>", length > 1 ? "beyond" : "within",
                   text_percent(fmin(length, 1)).text);
        tone = "plain";
    }
    markup_add(html, "<td class='%s'>%s", tone, time_or_absence(result).text);
}

static void append_bars(GString *html, const Ranking *ranking)
{
    double full_scale = 0;
    for (size_t i = 0; i < ranking->group.count; i++)
        full_scale = fmax(full_scale, ranking->group.cases[i]->gelem_per_s);
    // A far faster CPU runs off the scale, rather than squash the GPU backends.
    if (ranking->overall.winner)
        full_scale = fmin(full_scale, MAX_BAR_LENGTH * ranking->overall.winner->gelem_per_s);
    g_string_append(html, "<table class='bars'>");
    BackendList backends = testbed_backends(ranking->group.cases[0]->testbed, ON_GPU | ON_CPU);
    for (unsigned i = 0; i < backends.count; i++)
        append_bar(html, ranking, backends.ids[i], full_scale);
    g_string_append(html, "</table>");
}

static void append_winners(GString *html, const char *term, const Ranking *ranking,
                           const Winners *winners)
{
    g_autofree char *words = winners_words(ranking, winners);
    markup_add(html, "<div><dt>%s<dd class='winners'>", term);
    for (BackendId backend = 0; backend < BACKEND_COUNT; backend++)
        if (winners->tied[backend])
            markup_add(html, "<i class='%s'></i>", backend_names[backend]);
    markup_add(html, "<span>%s</span></div>", words);
}

static void append_card(GString *html, const Verdict *verdict)
{
    const Ranking *usual = &verdict->usual;
    const Result *first = usual->group.cases[0];
    g_autofree char *op = result_op_label(first, NULL);
    g_autofree char *cost = cost_without_compute_words(usual);
    g_autofree char *worst = worst_case_words(verdict);
    markup_add(html, "<article class='card verdict'><h3>%s <small>%s, n = %s</small></h3><dl>",
               first->key.workload, op, text_size(usual->group.n).text);
    append_winners(html, "Fastest", usual, &usual->overall);
    append_winners(html, "Without compute shaders", usual, &usual->without_compute);
    markup_add(html, "<div><dt>Going without costs<dd>%s</div></dl>", cost);
    append_bars(html, usual);
    g_string_append(html, "<div>");
    if (worst)
        markup_add(html, "<p class='worst'><b>Worst case.</b> %s</p>", worst);
    g_string_append(html, "</div></article>\n");
}

static void append_cards(GString *html, const Testbed *testbed, const GPtrArray *verdicts)
{
    g_string_append(html, "<div class='verdicts'>");
    for (EACH(const Verdict, verdict, verdicts))
        append_card(html, verdict);
    g_string_append(html, "</div><p class='caption'>Longer bars are faster, and a pointed one runs "
                          "off the scale. Beside each is its median dispatch time.</p><details "
                          "class='more'><summary>As a table</summary>");
    html_blocks(html, TIMES_SECTION.add, testbed);
    g_string_append(html, "</details>");
}

void html_answer(GString *html, const Testbed *testbed)
{
    g_autoptr(GPtrArray) verdicts = shown_verdicts(testbed);
    g_string_append(html, "<div class='devices'>");
    html_blocks(html, overview_devices, testbed);

    g_autofree char *outcome = outcome_sentence(testbed);
    markup_add(html, "</div><div class='notices'><a class='outcome %s' href='#conformance'>%s</a>",
               TONE_CLASSES[outcome_tone(testbed)], outcome);
    html_blocks(html, overview_warnings, testbed);
    g_string_append(html, "</div>");
    if (verdicts->len > 0)
        append_cards(html, testbed, verdicts);
}
