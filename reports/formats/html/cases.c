// Every case, one row a line. Only the first rows are in the table itself: the rest wait as inert
// text, from which the script builds one page at a time, so that no size slows the browser down.
#include "reports/formats/html/page.h"
#include "reports/formats/html/plot.h"
#include "reports/sections/conformance.h"

#include <math.h>

enum { MAX_LIVE_ROWS = 1000, MAX_SAMPLE_CHARTS = 5000, MAX_SAMPLES_DRAWN = 200 };
enum { CHART_WIDTH = 240, CHART_HEIGHT = 60, SHOWN_DIGITS = 3 };

// Dots in the order taken, the median as a line, and a break wherever the process changed.
static void append_samples(GString *html, const Timing *timing)
{
    double slowest = timing->ms[PHASE_DISPATCH].median;
    for (size_t i = 0; i < timing->round_count; i++) {
        Numbers samples = timing->rounds[i]->samples[PHASE_DISPATCH];
        for (size_t j = 0; j < samples.count; j++)
            slowest = fmax(slowest, samples.values[j]);
    }
    Axis x = {.lo = -0.5, .hi = (double)timing->samples - 0.5, .to = CHART_WIDTH};
    Axis y = {.hi = slowest, .from = CHART_HEIGHT, .to = 0};
    g_autoptr(GString) dots = g_string_new(NULL);
    g_autoptr(GString) rules = g_string_new(NULL);
    markup_add(rules, "M0 %sH240", pixels(axis_place(&y, timing->ms[PHASE_DISPATCH].median)).text);
    size_t stride = (timing->samples - 1) / MAX_SAMPLES_DRAWN + 1;
    for (size_t i = 0, index = 0; i < timing->round_count; i++) {
        Numbers samples = timing->rounds[i]->samples[PHASE_DISPATCH];
        if (i > 0)
            markup_add(rules, "M%s 0V60", pixels(axis_place(&x, (double)index - 0.5)).text);
        for (size_t j = 0; j < samples.count; j++, index++) {
            if (index % stride != 0 && samples.values[j] < slowest)
                continue;
            path_add(dots, false, round(axis_place(&x, (double)index)),
                     round(axis_place(&y, samples.values[j])));
            g_string_append_c(dots, 'z');
        }
    }
    markup_add(html,
               "<svg class='samples' viewBox='-56 -8 302 88' role='img'><path class='grid' "
               "d='M0 0V60H240'/><path class='median' d='%s'/><path class='dots' d='%s'/>"
               "<text x='-5' y='4'>%s</text><text x='-5' y='62'>0</text><text x='240' y='75'>%s "
               "dispatch samples, in order</text></svg>",
               rules->str, dots->str, text_ms(slowest).text,
               text_count((double)timing->samples).text);
}

static void append_fact(GString *html, const char *name, const char *value)
{
    if (*value)
        markup_add(html, "<p>%s%s", name, value);
}

char *case_link(const Result *result)
{
    unsigned testbed = result->testbed->number;
    return testbed > 1 ? anchor_name("case%u-%s", testbed, result->key.id)
                       : anchor_name("case-%s", result->key.id);
}

static void append_details(GString *html, const Result *result, bool with_samples, bool is_winner)
{
    g_autofree char *anchor = case_link(result);
    g_autofree char *name = id_with_input(result->key.id, result->input_name);
    const char *algorithm = result->outcome.algorithm;
    markup_add(html, "<td><details id='%s'><summary>%s</summary>", anchor, name);
    append_fact(html, "", result->outcome.reason);
    append_fact(html, "input: ", result->files);
    append_fact(html, "elements dropped: ",
                result->outcome.dropped > 0 ? text_count(result->outcome.dropped).text : "");
    append_fact(html, "algorithm: ", g_str_equal(algorithm, result->key.variant) ? "" : algorithm);
    append_fact(html, "path: ", result->outcome.path);
    append_fact(html, "tuning: ", result->tuning);
    if (with_samples && result_is_timed(result))
        append_samples(html, &result->timing);
    html_shader_links(html, result);
    if (*result->reproduce)
        markup_add(html, "<pre class='command'>%s</pre>", result->reproduce);
    if (is_winner)
        html_export_commands(html, result);
    g_string_append(html, "</details>");
}

static const struct {
    const char *csv_column, *heading;
} NUMBER_COLUMNS[] = {
    {"testbed", "testbed"},
    {"n", "n"},
    {"dispatch_ms", "dispatch (ms)"},
    {"dispatch_lo_ms", "low (ms)"},
    {"dispatch_hi_ms", "high (ms)"},
    {"upload_ms", "upload (ms)"},
    {"readback_ms", "readback (ms)"},
    {"gelem_per_s", "Gelem/s"},
    {"gb_per_s", "GB/s"},
    {"copy_share", "share of copy"},
    {"max_error", "max error"},
};

enum { TESTBED_COLUMN = 0, DISPATCH_COLUMN = 2, COLUMN_COUNT = G_N_ELEMENTS(NUMBER_COLUMNS) };

typedef struct {
    double values[COLUMN_COUNT];
} RowNumbers;

static RowNumbers row_numbers(const Result *result)
{
    const Estimate *ms = result->timing.ms;
    return (RowNumbers){{result->testbed->number, (double)result->key.n, ms[PHASE_DISPATCH].median,
                         ms[PHASE_DISPATCH].lo, ms[PHASE_DISPATCH].hi, ms[PHASE_UPLOAD].median,
                         ms[PHASE_READBACK].median, result->gelem_per_s, result->gb_per_s,
                         result_copy_share(result), result->outcome.max_error}};
}

static void append_row(GString *html, const Result *result, const bool *shown, bool with_samples,
                       GHashTable *winners)
{
    // The script reads these attributes, and the id of the details, by position.
    markup_add(html, "<tr class='%s' data-workload='%s' data-variant='%s' data-status='%s'>",
               backend_names[result->key.backend], result->key.workload, result->key.variant,
               STATUS_NAMES[result->outcome.status]);
    append_details(html, result, with_samples, g_hash_table_contains(winners, result));
    const char *tone = result->outcome.status == STATUS_PASS ? "good" : "muted";
    markup_add(html, "<td class='%s'>%s%s", result_fails(result) ? "bad" : tone,
               result_outcome(result), result_is_launch_bound(result) ? " †" : "");
    RowNumbers numbers = row_numbers(result);
    for (size_t i = 0; i < COLUMN_COUNT; i++)
        if (shown[i])
            markup_add(html, "<td>%s", text_number(numbers.values[i], SHOWN_DIGITS).text);
    g_string_append(html, "</tr>\n");
}

// A check has no timings, and so no columns for them.
static void find_filled_columns(const GPtrArray *cases, bool *filled)
{
    for (EACH(const Result, result, cases)) {
        RowNumbers numbers = row_numbers(result);
        for (size_t column = 0; column < COLUMN_COUNT; column++)
            filled[column] |= !isnan(numbers.values[column]);
    }
}

static void append_captions(GString *html, const GPtrArray *cases, bool are_timed)
{
    if (cases->len > MAX_LIVE_ROWS)
        markup_add(html,
                   "<noscript><p class='caption'>These are the first %d of %u cases. Allow scripts "
                   "to see the rest, or open results.csv.</p></noscript>",
                   MAX_LIVE_ROWS, cases->len);
    if (!are_timed)
        return;
    bool has_dagger = false;
    for (EACH(const Result, result, cases))
        has_dagger |= result_is_launch_bound(result);
    markup_add(html,
               "<p class='caption'>Times are medians. Low and high give the spread of the "
               "dispatch's samples, and between processes where there were several.%s</p>",
               has_dagger ? " † Launch-bound: within 2× of an empty dispatch." : "");
    if (cases->len > MAX_SAMPLE_CHARTS)
        markup_add(html,
                   "<p class='caption'>Samples are drawn for the first %d cases; results.json has "
                   "them all.</p>",
                   MAX_SAMPLE_CHARTS);
}

void html_cases(GString *html, const Results *results)
{
    g_autoptr(GPtrArray) cases = results_cases(results);
    g_ptr_array_sort(cases, compare_failures_first);
    bool shown[COLUMN_COUNT] = {0};
    find_filled_columns(cases, shown);
    shown[TESTBED_COLUMN] = results->testbeds->len > 1;

    g_string_append(html, "<div class='scroll' tabindex='0'><table id='case-table'><thead><tr>"
                          "<th scope='col' data-column='id'>case"
                          "<th scope='col' data-column='status'>outcome");
    for (size_t i = 0; i < COLUMN_COUNT; i++)
        if (shown[i])
            markup_add(html, "<th scope='col' data-column='%s'>%s", NUMBER_COLUMNS[i].csv_column,
                       NUMBER_COLUMNS[i].heading);
    g_string_append(html, "<tbody>\n");
    g_autoptr(GHashTable) winners = shown_winners(results);
    unsigned live = MIN(cases->len, MAX_LIVE_ROWS);
    for (unsigned i = 0; i < live; i++)
        append_row(html, cases->pdata[i], shown, true, winners);
    g_string_append(html, "</table></div><script type='text/plain' id='more-cases'>");
    for (unsigned i = live; i < cases->len; i++)
        append_row(html, cases->pdata[i], shown, i < MAX_SAMPLE_CHARTS, winners);
    g_string_append(html, "</script>");
    append_captions(html, cases, shown[DISPATCH_COLUMN]);
}
