#include "reports/sections/conformance.h"

#include "reports/model/text.h"

enum { MAX_FAILURES_LISTED = 20, MAX_REASONS = 5 };

static int severity(const Result *result)
{
    return result_fails(result) ? 2 : status_is_failure(result->outcome.status);
}

int compare_failures_first(const void *left, const void *right)
{
    return severity(*(const Result *const *)right) - severity(*(const Result *const *)left);
}

GPtrArray *conformance_cells(const Testbed *testbed, Arena *arena)
{
    GPtrArray *cells = arena_list(arena);
    g_autoptr(GHashTable) rows = g_hash_table_new(g_str_hash, g_str_equal);
    for (EACH(char, workload, testbed->workloads)) {
        g_hash_table_insert(rows, workload, GUINT_TO_POINTER(cells->len));
        for (BackendId backend = 0; backend < BACKEND_COUNT; backend++) {
            GridCell cell = {.workload = workload,
                             .backend = backend,
                             .notable = arena_list(arena),
                             .anchor =
                                 arena_printf(arena, "cell-%u-%u", testbed->number, cells->len)};
            g_ptr_array_add(cells, arena_copy(arena, &cell, sizeof cell));
        }
    }
    for (EACH(Result, result, testbed->cases)) {
        unsigned row = GPOINTER_TO_UINT(g_hash_table_lookup(rows, result->key.workload));
        GridCell *cell = cells->pdata[row + result->key.backend];
        tally_add(&cell->tally, result);
        if (result->outcome.status != STATUS_PASS || result->gate != GATE_BY_STATUS)
            g_ptr_array_add(cell->notable, result);
    }
    for (EACH(GridCell, cell, cells))
        g_ptr_array_sort(cell->notable, compare_failures_first);
    return cells;
}

static const char *standing(const Result *result)
{
    static const char *const by_gate[GATE_COUNT] = {
        [GATE_EXPECTED_FAILURE] = "failed as expected",
        [GATE_KNOWN_FLAKE] = "known to be flaky",
        [GATE_UNEXPECTED_PASS] = "passed but listed as failing",
        [GATE_REQUIRED] = "required but not run",
    };
    if (result->gate != GATE_BY_STATUS)
        return by_gate[result->gate];
    return result_fails(result) ? "failed" : STATUS_NAMES[result->outcome.status];
}

static char *standing_key(const void *result)
{
    return g_strdup(standing(result));
}

char *grid_cell_words(const GridCell *cell)
{
    GString *words = g_string_new(NULL);
    size_t passed = cell->tally.cases - cell->notable->len;
    if (passed > 0)
        text_list_add(words, ", ", "%s passed", text_count((double)passed).text);
    g_autoptr(GPtrArray) groups = group_by(cell->notable, standing_key);
    for (EACH(const GPtrArray, group, groups))
        text_list_add(words, ", ", "%s %s", text_count(group->len).text, standing(group->pdata[0]));
    if (words->len == 0)
        g_string_append(words, "not run");
    return g_string_free(words, false);
}

static void add_grid_cell(Block *table, const GridCell *cell)
{
    Tone tone = cell->tally.by_status[STATUS_PASS] ? TONE_GOOD : TONE_MUTED;
    table_take(table, cell->tally.failures ? TONE_BAD : tone, grid_cell_words(cell))->anchor =
        cell->notable->len ? g_strdup(cell->anchor) : NULL;
}

void conformance_grid(Document *document, const Testbed *testbed, const GPtrArray *cells)
{
    if (cells->len == 0)
        return;
    BackendList backends = testbed_backends(testbed, ON_GPU | ON_CPU);
    Block *table =
        document_add_backend_table(document, (const char *[]){"workload", NULL}, backends);
    for (unsigned i = 0; i < cells->len; i += BACKEND_COUNT) {
        table_add(table, TONE_PLAIN, "%s", ((const GridCell *)cells->pdata[i])->workload);
        for (unsigned column = 0; column < backends.count; column++)
            add_grid_cell(table, cells->pdata[i + backends.ids[column]]);
    }
}

void conformance_case(Document *document, const Result *result)
{
    g_autoptr(GString) outcome = g_string_new(STATUS_NAMES[result->outcome.status]);
    if (result->gate != GATE_BY_STATUS)
        g_string_append_printf(outcome, " (%s)", GATE_NAMES[result->gate]);
    if (*result->outcome.reason)
        g_string_append_printf(outcome, ": %s", result->outcome.reason);
    if (result->gate == GATE_UNEXPECTED_PASS)
        g_string_append(outcome, ": the baseline lists it as failing, so take its line out");
    g_autofree char *name = id_with_input(result->key.id, result->input_name);
    document_add(document, BLOCK_PARAGRAPH, "%s: %s", name, outcome->str);
    if (*result->reproduce && severity(result) > 0)
        document_add(document, BLOCK_COMMAND, "%s", result->reproduce);
}

void conformance_failures(Document *document, const Testbed *testbed)
{
    size_t failures = testbed->tally.failures;
    if (failures > 0)
        document_add(document, BLOCK_HEADING, "Failures");
    size_t listed = 0;
    for (EACH(const Result, result, testbed->cases))
        if (result_fails(result) && listed++ < MAX_FAILURES_LISTED)
            conformance_case(document, result);
    if (failures > MAX_FAILURES_LISTED)
        document_add(document, BLOCK_CAPTION, "And %s more, in results.csv and report.html.",
                     text_count((double)(failures - MAX_FAILURES_LISTED)).text);
}

void conformance_reasons(Document *document, const Testbed *testbed)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    for (unsigned i = 0; i < testbed->cases->len && g_hash_table_size(seen) < MAX_REASONS; i++) {
        const Result *result = testbed->cases->pdata[i];
        if (status_is_failure(result->outcome.status) || !*result->outcome.reason ||
            !g_hash_table_add(seen, (char *)result->outcome.reason))
            continue;
        if (g_hash_table_size(seen) == 1)
            document_add(document, BLOCK_HEADING, "Why cases were not judged");
        conformance_case(document, result);
    }
}

static char *probe_name(const void *probe)
{
    return g_strdup(((const ProbeRecord *)probe)->name);
}

// Backends that give the same answer share a line.
static void add_probe(Block *table, const GPtrArray *probes)
{
    const ProbeRecord *answers[BACKEND_COUNT] = {0};
    for (EACH(const ProbeRecord, probe, probes))
        answers[probe->backend] = probe;
    bool is_first = true;
    for (BackendId backend = 0; backend < BACKEND_COUNT; backend++) {
        const ProbeRecord *probe = answers[backend];
        if (!probe)
            continue;
        g_autoptr(GString) backends = g_string_new(NULL);
        unsigned count = 0;
        for (BackendId other = backend; other < BACKEND_COUNT; other++) {
            if (answers[other] && g_str_equal(answers[other]->answer, probe->answer)) {
                text_list_add(backends, ", ", "%s", backend_names[other]);
                answers[other] = NULL;
                count++;
            }
        }
        const char *question = *probe->question ? probe->question : probe->name;
        table_add(table, TONE_PLAIN, "%s", is_first ? question : "");
        table_add(table, TONE_PLAIN, "%s", backends->str)->backend =
            (Optional){.is_set = count == 1, .value = backend};
        table_add(table, TONE_PLAIN, "%s", probe->answer);
        is_first = false;
    }
}

void conformance_probes(Document *document, const Testbed *testbed)
{
    if (testbed->probes->len == 0)
        return;
    document_add(document, BLOCK_HEADING, "Probes: what the specs leave open");
    Block *table = document_add_table(
        document, (const char *[]){"question", "backends", "answer", NULL}, NULL);
    g_autoptr(GPtrArray) by_name = group_by(testbed->probes, probe_name);
    for (EACH(const GPtrArray, probes, by_name))
        add_probe(table, probes);
}
