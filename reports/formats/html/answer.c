// The first screen: the device, whether everything was right, and who wins at each size.
#include "reports/sections/answer.h"
#include "reports/formats/html/page.h"
#include "reports/sections/overview.h"

// A card with more sizes than this leaves the times to the charts and the table of cases.
enum { MAX_TIMED_SIZES = 16 };

// answer.css shows the part of each card that has the chosen value as its class.
static const struct {
    const char *value, *label, *meaning;
} SITUATIONS[SITUATION_COUNT] = {
    {"resident", "Data stays on the device", "Only the computation is timed."},
    {"transfers", "Transfers every time", "The GPU also pays to upload and to read back."},
    {"cold", "Cold start",
     "One job from nothing: the GPU also pays to start up, to compile and to transfer."},
};

static void append_time(GString *html, const Ranking *ranking, BackendId backend)
{
    const Result *result = ranking->best[backend];
    double ms = cost_ms(result, ranking->situation);
    const char *rank = "plain";
    if (ranking->overall.unbeaten >> backend & 1 ||
        (backend == BACKEND_CPU && cpu_against_gpu(ranking).verdict == VERDICT_FASTER))
        rank = "first";
    else if (ranking->without_compute.unbeaten >> backend & 1)
        rank = "first-without";
    else if (!(ms > 0))
        rank = result && status_is_failure(result->outcome.status) ? "bad" : "muted";
    markup_add(html, "<td class='%s'>", rank);
    if (!result)
        return;
    g_autofree char *link = case_link(result);
    markup_add(html, "<a href='#%s'>%s</a>", link,
               ms > 0                    ? text_ms(ms).text
               : result_is_timed(result) ? "?"
                                         : result_absence(result));
}

static void append_times(GString *html, const ProblemGroup *problem, Situation situation)
{
    g_autoptr(GArray) rankings = g_array_new(false, false, sizeof(Ranking));
    for (SizeGroup group = {0}; problem_next_size(problem, &group);) {
        if (rankings->len == MAX_TIMED_SIZES)
            return;
        Ranking ranking = ranking_at(problem, group.n, situation);
        g_array_append_val(rankings, ranking);
    }
    g_string_append(html, "<div class='times' tabindex='0'><table><tr><td>");
    for (unsigned i = 0; i < rankings->len; i++)
        markup_add(html, "<th scope='col'>%s",
                   text_size(g_array_index(rankings, Ranking, i).group.n).text);
    BackendList backends = answer_backends(problem_first_case(problem)->testbed);
    for (const BackendId *id = backends.ids; id < backends.ids + backends.count; id++) {
        markup_add(html, "\n<tr class='%s'><th scope='row'>", backend_names[*id]);
        html_backend(html, *id);
        for (unsigned i = 0; i < rankings->len; i++)
            append_time(html, &g_array_index(rankings, Ranking, i), *id);
    }
    g_string_append(html, "</table></div>");
}

static void append_card(GString *html, const Verdict *verdict)
{
    const ProblemGroup *problem = verdict->usual.problem;
    const Result *first = problem_first_case(problem);
    g_autofree char *op = result_op_label(first, NULL);
    markup_add(html, "<article class='card verdict'><h3>%s <small>%s</small></h3>",
               first->key.workload, op);
    for (Situation situation = 0; situation < SITUATION_COUNT; situation++) {
        markup_add(html, "<div class='%s'>", SITUATIONS[situation].value);
        if (cpu_wins_throughout(problem, situation))
            markup_add(html, "<p class='cpu-wins'>The CPU beats them all, at every size%s.</p>",
                       verdict->worst.problem ? " of this data" : "");
        g_autoptr(Document) ranges = document_new();
        answer_ranges(ranges, problem, situation);
        html_document(html, ranges);
        append_times(html, problem, situation);
        g_autofree char *worst = situation == SITUATION_RESIDENT ? worst_case_words(verdict) : NULL;
        if (worst)
            markup_add(html, "<p class='worst'><b>Hardest data.</b> %s</p>", worst);
        g_string_append(html, "</div>");
    }
    g_string_append(html, "</article>\n");
}

static void append_techniques(GString *html, const Testbed *testbed)
{
    g_string_append(html, "<dl class='techniques'>");
    BackendList backends = answer_backends(testbed);
    for (const BackendId *id = backends.ids; id < backends.ids + backends.count; id++) {
        g_string_append(html, "<div><dt>");
        html_backend(html, *id);
        markup_add(html, "<dd>%s</div>", backend_table[*id].description);
    }
    g_string_append(html, "</dl>");
}

static void append_switch(GString *html)
{
    g_string_append(html, "<fieldset class='situations'><legend>What is timed</legend>");
    for (Situation situation = 0; situation < SITUATION_COUNT; situation++)
        markup_add(html, "<label><input type='radio' name='cost' value='%s'%s>%s</label>",
                   SITUATIONS[situation].value, situation == 0 ? " checked" : "",
                   SITUATIONS[situation].label);
    for (Situation situation = 0; situation < SITUATION_COUNT; situation++)
        markup_add(html, "<span class='caption %s'>%s</span>", SITUATIONS[situation].value,
                   SITUATIONS[situation].meaning);
    g_string_append(html, "</fieldset>");
}

static void append_cards(GString *html, const Testbed *testbed, const GPtrArray *verdicts)
{
    append_techniques(html, testbed);
    g_string_append(html, "<form class='answers'>");
    append_switch(html);
    g_string_append(html, "<div class='verdicts'>");
    for (EACH(const Verdict, verdict, verdicts))
        append_card(html, verdict);
    g_string_append(
        html, "</div></form><p class='caption'>Under each answer are the median times. Filled: "
              "the fastest on the GPU, and the CPU where it beats that. Outlined: the "
              "fastest without compute shaders. A winner's name leads to the command that exports "
              "it as code.</p>");
    html_blocks(html, answer_key, testbed);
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
