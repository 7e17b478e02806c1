// The commands that take a winner home as code.
#include "reports/formats/html/page.h"
#include "reports/sections/verdicts.h"

// Passes over what append_word has quoted, which is a user's text.
#define OUTSIDE_QUOTES "(?:\\$'(?:\\\\.|[^'])*'|'[^']*'|\\\\.)(*SKIP)(*FAIL)|"

static void add_winners(GHashTable *winners, const ProblemGroup *problem, Situation situation)
{
    for (SizeGroup group = {0}; problem_next_size(problem, &group);) {
        Ranking ranking = ranking_at(problem, group.n, situation);
        g_autoptr(GPtrArray) cases =
            ranking_cases(&ranking, ranking.overall.unbeaten | ranking.without_compute.unbeaten);
        for (EACH(Result, result, cases))
            g_hash_table_add(winners, result);
    }
}

GHashTable *shown_winners(const Results *results)
{
    GHashTable *winners = g_hash_table_new(NULL, NULL);
    for (EACH(const Testbed, testbed, results->testbeds)) {
        g_autoptr(GPtrArray) verdicts = shown_verdicts(testbed);
        for (EACH(const Verdict, verdict, verdicts))
            for (Situation situation = 0; situation < SITUATION_COUNT; situation++)
                add_winners(winners, verdict->usual.problem, situation);
    }
    return winners;
}

// The case's own command has its files, device and environment. Two options only shape its timing.
static void append_command(GString *html, const Result *result, const char *target,
                           const char *label)
{
    static GRegex *timing, *run;
    if (!timing) {
        timing = g_regex_new(OUTSIDE_QUOTES " --fps=\\d+| --cache \\w+$", 0, 0, NULL);
        run = g_regex_new(OUTSIDE_QUOTES "gpgpu-bench run ", 0, 0, NULL);
    }
    g_autofree char *untimed =
        g_regex_replace_literal(timing, result->reproduce, -1, 0, "", 0, NULL);
    g_autofree char *selection =
        g_regex_replace_literal(run, untimed, -1, 0, "gpgpu-bench export ", 0, NULL);
    if (!selection || g_str_equal(selection, untimed))
        return;
    const CaseKey *key = &result->key;
    g_autofree char *folder = g_strdup_printf("%s-%s-%s-%" G_GUINT64_FORMAT "-%s", key->workload,
                                              key->op, backend_names[key->backend], key->n, target);
    g_autoptr(GString) command = g_string_new(selection);
    append_option(command, "--to", target);
    append_option(command, "-o", folder);
    markup_add(html, "<p>%s</p><pre class='command export'>%s</pre>", label, command->str);
}

void html_export_commands(GString *html, const Result *result)
{
    unsigned backend = 1U << result->key.backend;
    if (backend & platform_backends(false))
        append_command(html, result, "c", "Export it as a C program");
    if (backend & ON_BROWSER_ONLY)
        append_command(html, result, "web", "Export its WGSL, as a command of the browser's page");
    else if (backend & platform_backends(true))
        append_command(html, result, "web", "Export it as a WebGL 2 module");
}
