// How each cell works: its description, passes, shaders, and the command that runs it.
#include "reports/formats/html/page.h"

enum { MAX_METHODS_IN_CELL = 24 };

static void append_statistics(GString *html, const StepSummary *step)
{
    const struct {
        const char *name;
        double value;
    } figures[] = {{"registers", step->registers},
                   {"spills", step->spills},
                   {"shared bytes", step->shared_bytes},
                   {"instructions", step->instructions},
                   {"waves in flight", step->waves}};
    g_autoptr(GString) list = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(figures); i++)
        if (figures[i].value >= 0)
            text_list_add(list, ", ", "%s %s", figures[i].name, text_count(figures[i].value).text);
    if (list->len > 0)
        markup_add(html, "<br><span class='muted'>%s</span>", list->str);
}

static void append_steps(GString *html, const Result *result)
{
    g_string_append(html, "<ol class='steps'>");
    for (EACH(const StepSummary, step, result->outcome.steps)) {
        markup_add(html, "<li>%s ", step->kind);
        html_shader_file_link(html, result->testbed, step->shader);
        if (step->count > 1)
            markup_add(html, " × %s", text_count(step->count).text);
        if (step->invocations > 0)
            markup_add(html, " <span class='muted'>(%s invocations)</span>",
                       text_count(step->invocations).text);
        append_statistics(html, step);
    }
    g_string_append(html, "</ol>");
}

static const char *algorithm_of(const Result *result)
{
    return *result->outcome.algorithm ? result->outcome.algorithm : result->key.variant;
}

static const char *description_of(const Result *result)
{
    g_autofree char *key =
        g_strjoin("/", result->key.workload, result->key.op, backend_names[result->key.backend],
                  algorithm_of(result), NULL);
    const char *description = g_hash_table_lookup(result->testbed->descriptions, key);
    return description ? description : "";
}

static void append_method(GString *html, const Result *result)
{
    const char *algorithm = algorithm_of(result);
    markup_add(html, "<div class='method'><h4>%s <small>%s</small></h4><p>%s</p>",
               result->key.variant, g_str_equal(algorithm, result->key.variant) ? "" : algorithm,
               description_of(result));
    markup_add(html, "<p class='caption'>%s %s at n = %s", result->key.op, result->key.type,
               text_size(result->key.n).text);
    if (result->outcome.passes > 0)
        markup_add(html, ", in %s pass%s", text_count(result->outcome.passes).text,
                   result->outcome.passes == 1 ? "" : "es");
    markup_add(html, "%s%s%s%s</p>", *result->outcome.path ? "; " : "", result->outcome.path,
               *result->tuning ? "; " : "", result->tuning);
    append_steps(html, result);
    html_shader_links(html, result);
    if (*result->reproduce)
        markup_add(html, "<pre class='command'>%s</pre>", result->reproduce);
    g_string_append(html, "</div>");
}

// One case for each method of a cell: the first problem's, at its largest size. One that has its
// whole shaders comes before any that has not.
typedef struct {
    const Result *cases[MAX_METHODS_IN_CELL];
    const ProblemGroup *problems[MAX_METHODS_IN_CELL];
    size_t count;
} Examples;

// Ops such as sum and min share their methods, and others only the names of their variants.
static bool same_method(const Result *a, const Result *b)
{
    return g_str_equal(a->key.variant, b->key.variant) &&
           g_str_equal(algorithm_of(a), algorithm_of(b)) && g_str_equal(a->kernel, b->kernel) &&
           (g_str_equal(a->key.op, b->key.op) || g_str_equal(description_of(a), description_of(b)));
}

static void consider(Examples *examples, const Result *result, const ProblemGroup *problem)
{
    size_t i = 0;
    while (i < examples->count && !same_method(examples->cases[i], result))
        i++;
    if (i == MAX_METHODS_IN_CELL)
        return;
    const Result *known = examples->cases[i];
    int gain = known ? (result->outcome.sources->len > 0) - (known->outcome.sources->len > 0) : 1;
    if (gain > 0 || (gain == 0 && examples->problems[i] == problem)) {
        examples->cases[i] = result;
        examples->problems[i] = problem;
        examples->count += !known;
    }
}

static void append_cell(GString *html, const GPtrArray *problems, BackendId backend)
{
    Examples examples = {0};
    for (EACH(const ProblemGroup, problem, problems))
        for (EACH(const Result, result, problem->cases))
            if (result->key.backend == backend && result_ran(result))
                consider(&examples, result, problem);
    if (examples.count == 0)
        return;
    const Result *first = examples.cases[0];
    markup_add(html, "<details name='%u-%s'><summary>", first->testbed->number,
               first->key.workload);
    html_backend(html, backend);
    g_string_append(html, "</summary><div class='methods'>");
    for (size_t i = 0; i < examples.count; i++)
        append_method(html, examples.cases[i]);
    g_string_append(html, "</div></details>\n");
}

static char *workload_of(const void *problem)
{
    return g_strdup(problem_first_case(problem)->key.workload);
}

void html_methods(GString *html, const Testbed *testbed)
{
    g_autoptr(GPtrArray) workloads = group_by(testbed->problems, workload_of);
    for (EACH(const GPtrArray, problems, workloads)) {
        markup_add(html, "<div class='workload'><h4>%s</h4>",
                   problem_first_case(problems->pdata[0])->key.workload);
        for (BackendId backend = 0; backend < BACKEND_COUNT; backend++)
            append_cell(html, problems, backend);
        g_string_append(html, "</div>");
    }
    html_shader_files(html, testbed);
}
