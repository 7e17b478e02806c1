// A comparison as terminal text, CSV, Markdown and HTML.
#include "reports/formats/html/page.h"
#include "reports/regression/compare/model.h"

enum { BRIEF_ROWS = 40 };

// The terminal and a pull request get what needs attention, and the page gets everything.
typedef enum { DETAIL_BRIEF, DETAIL_FULL } Detail;

static NumberText how_to_settle(const RunDiff *diff, const CaseDiff *c, Phase phase)
{
    Change change = c->changes[phase];
    NumberText words = {0};
    if (change.verdict != VERDICT_UNDECIDED)
        return words;
    if (diff->relation == RUNS_INTERLEAVED && !gate_holds(diff->rules, phase))
        g_snprintf(words.text, sizeof words.text, "--gate %s", PHASE_NAMES[phase]);
    else if (c->on_all_cores && phase == PHASE_DISPATCH)
        g_snprintf(words.text, sizeof words.text, "--cores all");
    else if (change.needed == 0)
        g_snprintf(words.text, sizeof words.text, "a wider --threshold");
    else
        g_snprintf(words.text, sizeof words.text,
                   diff->relation == RUNS_APART ? "run --rounds %zu" : "--max-time for %zu pairs",
                   change.needed);
    return words;
}

static char *case_name(const CaseDiff *c)
{
    const Result *either = c->new ? c->new : c->base;
    return id_with_input(c->id, either ? either->input_name : "");
}

// Rows are shown in this order. The last kind neither gates nor has moved, and the page folds it
// away. A brief table leaves it out, and caps all but the first.
typedef enum { ROW_REGRESSES, ROW_SUSPECT, ROW_MOVED, ROW_GATED, ROW_OTHER } RowKind;

static RowKind row_kind(const RunDiff *diff, const CaseDiff *c, Phase phase)
{
    if (phase_regresses(diff, c, phase))
        return ROW_REGRESSES;
    if (phase_is_suspect(diff, c, phase))
        return ROW_SUSPECT;
    Change change = c->changes[phase];
    if (change.verdict == VERDICT_SLOWER || change.verdict == VERDICT_FASTER ||
        (gate_holds(diff->rules, phase) && change.ratio > SUSPECT_RATIO))
        return ROW_MOVED;
    return gate_holds(diff->rules, phase) ? ROW_GATED : ROW_OTHER;
}

static void add_change(Block *table, const RunDiff *diff, const CaseDiff *c, Phase phase,
                       Detail detail)
{
    static const Tone tones[] = {[VERDICT_UNDECIDED] = TONE_MUTED,
                                 [VERDICT_SLOWER] = TONE_BAD,
                                 [VERDICT_FASTER] = TONE_GOOD};
    Change change = c->changes[phase];
    Cell *name = table_take(table, TONE_PLAIN, case_name(c));
    name->anchor = anchor_name("%s-%s", PHASE_NAMES[phase], c->id);
    name->is_target = true;
    bool stands_out = !gate_holds(diff->rules, phase) && row_kind(diff, c, phase) == ROW_MOVED;
    table_add(table, TONE_PLAIN, "%s%s", PHASE_NAMES[phase], stands_out ? " (not gated)" : "");
    table_add(table, tones[change.verdict], "%s", VERDICT_NAMES[change.verdict]);
    table_add(table, TONE_PLAIN, "%s", text_change(change.ratio).text);
    table_add(table, TONE_PLAIN, "%s", text_interval(change).text);
    if (detail == DETAIL_BRIEF)
        return;
    table_add(table, TONE_PLAIN, "%s", text_ms(case_ms(c, c->base, phase)).text);
    table_add(table, TONE_PLAIN, "%s", text_ms(case_ms(c, c->new, phase)).text);
    table_add(table, TONE_PLAIN, "%zu", change.count);
    table_add(table, TONE_MUTED, "%s", how_to_settle(diff, c, phase).text);
}

static void add_left_out(Document *document, size_t rows)
{
    if (rows > 0)
        document_add(document, BLOCK_CAPTION, "comparison.csv has %zu more row%s.", rows,
                     text_plural(rows));
}

// Those of the kinds from `first` to `last`. Returns how many rows it showed.
static size_t add_changes(Document *document, const RunDiff *diff, Detail detail, RowKind first,
                          RowKind last)
{
    static const char *const headings[] = {"case", "phase", "verdict", "change", "interval", NULL};
    static const char *const more[] = {"base", "new", "processes", "would settle it", NULL};
    Block *table = NULL;
    size_t shown = 0;
    size_t left_out = 0;
    for (RowKind kind = first; kind <= last; kind++) {
        for (unsigned i = 0; i < diff->cases->len * MAIN_PHASE_COUNT; i++) {
            const CaseDiff *c = diff->cases->pdata[i / MAIN_PHASE_COUNT];
            Phase phase = i % MAIN_PHASE_COUNT;
            if (c->changes[phase].count == 0 || row_kind(diff, c, phase) != kind)
                continue;
            if (detail == DETAIL_BRIEF &&
                (kind == ROW_OTHER || (kind != ROW_REGRESSES && shown >= BRIEF_ROWS))) {
                left_out++;
                continue;
            }
            if (shown++ == 0)
                table = document_add_table(document, headings, detail == DETAIL_FULL ? more : NULL);
            add_change(table, diff, c, phase, detail);
        }
    }
    add_left_out(document, left_out);
    return shown;
}

static void add_advice(Document *document, const RunDiff *diff)
{
    g_autoptr(GArray) needs = g_array_new(false, false, sizeof(double));
    size_t undecided = 0;
    for (EACH(const CaseDiff, c, diff->cases)) {
        for (Phase phase = 0; phase < MAIN_PHASE_COUNT; phase++) {
            Change change = c->changes[phase];
            if (!gate_holds(diff->rules, phase) || change.count == 0 ||
                change.verdict != VERDICT_UNDECIDED)
                continue;
            undecided++;
            if (change.needed)
                g_array_append_vals(needs, &(double){(double)change.needed}, 1);
        }
    }
    NumberText typical = text_count(median_of((double *)needs->data, needs->len));
    if (needs->len > 0 && diff->relation == RUNS_APART)
        document_add(document, BLOCK_PARAGRAPH,
                     "A typical undecided case needs `run --rounds %s` on each side, or `ab`.",
                     typical.text);
    else if (needs->len > 0)
        document_add(document, BLOCK_PARAGRAPH,
                     "A typical undecided case needs %s pairs of workers: raise --max-time, or "
                     "select fewer cases.",
                     typical.text);
    if (undecided > needs->len)
        document_add(document, BLOCK_PARAGRAPH,
                     "For %zu of the undecided, only a wider --threshold or less noise would do.",
                     undecided - needs->len);
}

// The cases that regress whatever their times, or else those with anything else to be said.
static void add_case_kinds(Document *document, const RunDiff *diff, bool regressing, Detail detail)
{
    static const char *const headings[] = {"case", "standing", "details", NULL};
    Block *table = NULL;
    size_t rows = 0;
    size_t max_rows = detail == DETAIL_FULL || regressing ? SIZE_MAX : BRIEF_ROWS / 2;
    for (EACH(const CaseDiff, c, diff->cases)) {
        const char *why = *c->why ? c->why : c->plans;
        const char *kind = c->on_all_cores ? "cores matter" : "plans differ";
        bool idle = c->kind == DIFF_NEVER_PASSED && !(c->new != NULL &&result_ran(c->new));
        if (!*why || kind_regresses(c->kind) != regressing || (idle && detail == DETAIL_BRIEF) ||
            rows++ >= max_rows)
            continue;
        table = table ? table : document_add_table(document, headings, NULL);
        Cell *name = table_take(table, TONE_PLAIN, case_name(c));
        name->anchor = anchor_name("case-%s", c->id);
        name->is_target = true;
        table_add(table, regressing ? TONE_BAD : TONE_MUTED, "%s",
                  c->kind == DIFF_COMPARED ? kind : DIFF_KIND_NAMES[c->kind]);
        table_add(table, TONE_PLAIN, "%s", why);
    }
    add_left_out(document, rows - MIN(rows, max_rows));
}

static Document *describe(const RunDiff *diff, Detail detail)
{
    Document *document = document_new();
    g_autofree char *gate = gate_words(diff->rules);
    document_add(document, BLOCK_CAPTION,
                 "Base: gpgpu-bench %s. New: gpgpu-bench %s. %s Changes are in time, and the "
                 "intervals hold together with %s confidence.",
                 diff->base->tool, diff->new->tool, gate,
                 text_percent(1 - FALSE_VERDICT_RATE).text);
    for (EACH(const char, note, diff->notes))
        document_add(document, BLOCK_WARNING, "%s", note);
    add_case_kinds(document, diff, true, detail);
    add_changes(document, diff, detail, ROW_REGRESSES,
                detail == DETAIL_FULL ? ROW_GATED : ROW_OTHER);
    add_advice(document, diff);
    add_case_kinds(document, diff, false, detail);
    return document;
}

// A terminal is read from the bottom, and a page from the top.
char *run_diff_terminal(const RunDiff *diff)
{
    g_autoptr(Document) document = describe(diff, DETAIL_BRIEF);
    run_diff_add_headline(document, diff);
    return g_string_free(terminal_render(document), false);
}

static GString *render_markdown(const RunDiff *diff)
{
    g_autoptr(Document) document = document_new();
    run_diff_add_headline(document, diff);
    g_ptr_array_extend_and_steal(document, describe(diff, DETAIL_BRIEF));
    return markdown_render(document);
}

static GString *render_page(const RunDiff *diff)
{
    g_autoptr(Document) headline = document_new();
    run_diff_add_headline(headline, diff);
    g_autoptr(Document) changes = describe(diff, DETAIL_FULL);
    g_autoptr(GString) body = g_string_new("<section id='changes'>");
    html_headline(body, headline, run_diff_judgement(diff));
    html_document(body, changes);

    g_autoptr(Document) others = document_new();
    size_t rows = add_changes(others, diff, DETAIL_FULL, ROW_OTHER, ROW_OTHER);
    if (rows > 0) {
        markup_add(body,
                   "<details class='more' id='ungated'><summary>Phases that do not gate, with no "
                   "change found: %zu row%s</summary>",
                   rows, text_plural(rows));
        html_document(body, others);
        g_string_append(body, "</details>");
    }
    return page_around("Base against new", "", g_string_append(body, "</section>"));
}

static void csv_phase(GString *csv, const RunDiff *diff, const CaseDiff *c, Phase phase)
{
    Change change = c->changes[phase];
    NumberText settles = how_to_settle(diff, c, phase);
    g_autoptr(GString) note = g_string_new(phase == PHASE_DISPATCH ? c->why : "");
    if (*settles.text)
        text_list_add(note, "; ", "needs %s", settles.text);
    csv_add_change(csv, c->id, PHASE_NAMES[phase], VERDICT_NAMES[change.verdict], &change,
                   (const char *[]){csv_number(case_ms(c, c->base, phase)).text,
                                    csv_number(case_ms(c, c->new, phase)).text,
                                    csv_number((double)change.count).text,
                                    phase_regresses(diff, c, phase) ? "true" : "false", note->str,
                                    c->plans, NULL});
}

static GString *render_csv(const RunDiff *diff)
{
    GString *csv = g_string_new("id,phase,verdict,ratio,ratio_lo,ratio_hi,base_ms,new_ms,"
                                "processes,regression,note,plan_difference\r\n");
    for (EACH(const CaseDiff, c, diff->cases)) {
        if (c->kind != DIFF_COMPARED)
            csv_add_change(csv, c->id, "status", DIFF_KIND_NAMES[c->kind], NULL,
                           (const char *[]){"", "", "", kind_regresses(c->kind) ? "true" : "false",
                                            c->why, "", NULL});
        for (Phase phase = 0; phase < MAIN_PHASE_COUNT; phase++)
            if (c->changes[phase].count > 0)
                csv_phase(csv, diff, c, phase);
    }
    return csv;
}

bool run_diff_write(const RunDiff *diff, const char *folder, GError **error)
{
    return write_output(folder, "comparison.csv", render_csv(diff), error) &&
           write_output(folder, "comparison.md", render_markdown(diff), error) &&
           write_output(folder, "comparison.html", render_page(diff), error);
}
