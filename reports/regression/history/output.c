// A history as terminal text, CSV, Markdown and HTML.
#include "reports/formats/html/page.h"
#include "reports/regression/history/model.h"
#include "reports/regression/history/steps.h"

enum { BRIEF_ROWS = 30, MAX_COMMANDS = 10 };

static const char *const KIND_NAMES[] = {[EVENT_SLOWER] = "slower",
                                         [EVENT_FASTER] = "faster",
                                         [EVENT_BROKEN] = "broken",
                                         [EVENT_MISSING] = "missing",
                                         [EVENT_NEW_SERIES] = "new series"};
static const char *const STATE_NAMES[] = {"open", "accepted", "undone", "welcome", "not judged"};

// One cause ends many series at once, so each cause is told once. Returns how many series ended.
static size_t add_new_series(Document *document, const History *history)
{
    g_autoptr(GHashTable) told = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    size_t count = 0;
    for (EACH(const Event, event, history->events)) {
        if (event->kind != EVENT_NEW_SERIES)
            continue;
        count++;
        g_autofree char *range = event_range(event);
        char *warning =
            g_strdup_printf("Series ended and new ones began in %s, and no time is compared "
                            "across them: %s.",
                            range, event->note);
        if (g_hash_table_add(told, warning))
            document_add(document, BLOCK_WARNING, "%s", warning);
    }
    return count;
}

static void add_event(Block *table, const Event *event, bool with_interval)
{
    g_autoptr(GString) what = g_string_new(KIND_NAMES[event->kind]);
    if (event->likeliest)
        g_string_printf(what, "%s %s", PHASE_NAMES[event->phase],
                        text_change(event->change.ratio).text);
    if (event->likeliest && with_interval && change_has_interval(event->change))
        g_string_append_printf(what, " (%s)", text_interval(event->change).text);
    table_take(table, TONE_PLAIN, trend_name(event->trend))->anchor =
        event->likeliest ? trend_anchor(event->trend, event->phase) : NULL;
    table_add(table, event->kind == EVENT_FASTER ? TONE_GOOD : TONE_PLAIN, "%s", what->str);
    table_take(table, TONE_PLAIN, event_range(event));
    table_add(table, event->state == EVENT_OPEN ? TONE_BAD : TONE_MUTED, "%s%s%s",
              STATE_NAMES[event->state], *event->note ? ": " : "", event->note);
}

// `accept` finds a regression only under the rules that found it here.
static void add_accept_command(Document *document, const History *history, const char *commit)
{
    g_autoptr(GString) command = g_string_new("gpgpu-bench history accept");
    append_word(command, history->folder);
    append_option(command, "--commit", commit);
    if (history->rules.threshold != DEFAULT_THRESHOLD_PERCENT / 100)
        append_option(command, "--threshold", text_exact(100 * history->rules.threshold).text);
    for (Phase phase = 0; phase < MAIN_PHASE_COUNT; phase++)
        if (phase != PHASE_DISPATCH && gate_holds(history->rules, phase))
            append_option(command, "--gate", PHASE_NAMES[phase]);
    document_add(document, BLOCK_COMMAND, "%s", command->str);
}

static char *open_commit(const void *item)
{
    const Event *event = item;
    return event->state == EVENT_OPEN ? short_commit(event->first_after) : NULL;
}

static void add_accept_commands(Document *document, const History *history)
{
    g_autoptr(GPtrArray) commits = group_by(history->events, open_commit);
    if (commits->len > 0)
        document_add(document, BLOCK_PARAGRAPH,
                     "To accept a commit's regressions as meant (--reason says why, and --filter "
                     "takes only some cases):");
    for (unsigned i = 0; i < MIN(commits->len, MAX_COMMANDS); i++) {
        g_autofree char *commit = open_commit(((const GPtrArray *)commits->pdata[i])->pdata[0]);
        add_accept_command(document, history, commit);
    }
    if (commits->len > MAX_COMMANDS)
        document_add(document, BLOCK_CAPTION, "And likewise for %u more.",
                     commits->len - MAX_COMMANDS);
}

// Every open regression is listed, and then the others until there are `max_rows`.
static void add_events(Document *document, const History *history, size_t max_rows)
{
    static const char *const headings[] = {"case", "change in time", "commits", "state", NULL};
    g_autofree char *gate = gate_words(history->rules);
    document_add(
        document, BLOCK_CAPTION,
        "%s A step shows once %d runs have held each level, or more if they are noisy; a rise "
        "past %s shows at once.",
        gate, MIN_LEVEL_RUNS, text_ratio(BEYOND_NOISE_RATIO).text);
    size_t changes = history->events->len - add_new_series(document, history);
    if (changes == 0)
        return;
    Block *table = document_add_table(document, headings, NULL);
    size_t rows = 0;
    for (EventState state = 0; state <= EVENT_WELCOME; state++) {
        for (EACH(const Event, event, history->events)) {
            if (event->state == state && (state == EVENT_OPEN || rows < max_rows)) {
                add_event(table, event, max_rows > BRIEF_ROWS);
                rows++;
            }
        }
    }
    if (rows < changes)
        document_add(document, BLOCK_CAPTION, "The report's page and CSV have %zu more.",
                     changes - rows);
    add_accept_commands(document, history);
}

char *history_terminal(const History *history)
{
    g_autoptr(Document) document = document_new();
    add_events(document, history, BRIEF_ROWS);
    history_add_headline(document, history);
    return g_string_free(terminal_render(document), false);
}

static GString *render_markdown(const History *history)
{
    g_autoptr(Document) document = document_new();
    history_add_headline(document, history);
    add_events(document, history, BRIEF_ROWS);
    return markdown_render(document);
}

// Either the trends that have events, or the others.
static void append_charts(GString *html, const History *history, bool eventful, const char *heading)
{
    g_autoptr(GString) charts = g_string_new(NULL);
    for (EACH(const Trend, trend, history->trends))
        for (Phase phase = 0; phase < MAIN_PHASE_COUNT; phase++)
            if (gate_holds(history->rules, phase) && eventful == (trend->events->len > 0))
                html_trend(charts, trend, phase);
    if (charts->len > 0)
        g_string_append_printf(
            html, "<section id='%s'><h2>%s</h2><div class='figures trends'>%s</div></section>\n",
            eventful ? "changed" : "steady", heading, charts->str);
}

static GString *render_page(const History *history)
{
    g_autoptr(Document) headline = document_new();
    history_add_headline(headline, history);
    g_autoptr(Document) events = document_new();
    add_events(events, history, SIZE_MAX);
    g_autoptr(GString) body = g_string_new("<section id='changes'>");
    html_headline(body, headline, history_judgement(history));
    html_document(body, events);
    g_string_append(body, "</section>");
    html_runs(body, history);
    append_charts(body, history, true, "Series that changed");
    append_charts(body, history, false, "Series with no change found");
    return page_around("History", "", body);
}

static GString *render_csv(const History *history)
{
    GString *csv = g_string_new("id,phase,verdict,ratio,ratio_lo,ratio_hi,last_before,first_after,"
                                "state,note,device,host\r\n");
    for (EACH(const Event, event, history->events)) {
        csv_add_change(
            csv, event->trend->id, event->likeliest ? PHASE_NAMES[event->phase] : "status",
            KIND_NAMES[event->kind], event->likeliest ? &event->change : NULL,
            (const char *[]){event->last_before ? event->last_before->commit : "",
                             event->first_after->commit, STATE_NAMES[event->state], event->note,
                             event->trend->device, event->trend->host, NULL});
    }
    return csv;
}

bool history_write(const History *history, const char *folder, GError **error)
{
    return write_output(folder, "history.csv", render_csv(history), error) &&
           write_output(folder, "history.md", render_markdown(history), error) &&
           write_output(folder, "history.html", render_page(history), error);
}
