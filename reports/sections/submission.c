// What it costs to submit, or to read back, after every step.

#include "kernels/problem.h"
#include "reports/sections/verdicts.h"

enum { MAX_ROWS = 4 * MAX_VERDICTS, MODE_COUNT = G_N_ELEMENTS(submit_names) - 1 };

// The cases of one variant that differ only in how they are submitted.
typedef struct {
    const char *label;
    const Result *any;
    const Result *modes[MODE_COUNT];
} Row;

static GPtrArray *rows_at_every_size(const Testbed *testbed, Arena *arena)
{
    GPtrArray *rows = arena_list(arena);
    g_autoptr(GHashTable) by_key = g_hash_table_new(g_str_hash, g_str_equal);
    for (EACH(const Result, result, testbed->cases)) {
        if (!result->submit.is_set)
            continue;
        const char *label = arena_take(arena, result_label(result, "submit"));
        const char *key = arena_printf(arena, "%s %d %s %" G_GUINT64_FORMAT, label,
                                       result->key.backend, result->key.variant, result->key.n);
        Row *row = g_hash_table_lookup(by_key, key);
        if (!row) {
            row = arena_copy(arena, &(Row){.label = label, .any = result}, sizeof *row);
            g_ptr_array_add(rows, row);
            g_hash_table_insert(by_key, (char *)key, row);
        }
        row->modes[result->submit.value] = result;
    }
    return rows;
}

static unsigned timed_modes(const Row *row)
{
    unsigned timed = 0;
    for (Submit mode = 0; submit_names[mode]; mode++)
        timed += result_is_timed(row->modes[mode]);
    return timed;
}

static int by_variant(const Row *a, const Row *b)
{
    int order = strcmp(a->label, b->label);
    order = order ? order : (int)a->any->key.backend - (int)b->any->key.backend;
    return order ? order : strcmp(a->any->key.variant, b->any->key.variant);
}

// Within a variant, the row to show comes first: the most modes timed, and then the largest.
static int by_variant_then_coverage(const void *left, const void *right)
{
    const Row *a = *(const Row *const *)left;
    const Row *b = *(const Row *const *)right;
    int order = by_variant(a, b);
    order = order ? order : (int)timed_modes(b) - (int)timed_modes(a);
    return order ? order : (a->any->key.n < b->any->key.n) - (a->any->key.n > b->any->key.n);
}

static void add_mode(Block *table, const Result *result, const Result *once)
{
    if (result == once || !result_is_timed(result) || !result_is_timed(once))
        table_add_time(table, result, false);
    else
        table_add(table, TONE_PLAIN, "%s (%s)", time_or_absence(result).text,
                  ratio_or_tie(result, once).text);
}

static void add_row(Block *table, const Row *row, const Row *above)
{
    table_add(table, TONE_PLAIN, "%s",
              above && g_str_equal(above->label, row->label) ? "" : row->label);
    table_add_backend(table, row->any->key.backend);
    table_add(table, TONE_PLAIN, "%s", row->any->key.variant);
    table_add(table, TONE_PLAIN, "%s", text_size(row->any->key.n).text);
    for (Submit mode = 0; submit_names[mode]; mode++)
        add_mode(table, row->modes[mode], row->modes[SUBMIT_ONCE]);
}

static void add_submission(Document *document, const Testbed *testbed)
{
    static const char *const headings[] = {"problem", "backend", "variant", "n", NULL};
    g_autoptr(Arena) arena = arena_new();
    GPtrArray *rows = rows_at_every_size(testbed, arena);
    g_ptr_array_sort(rows, by_variant_then_coverage);
    Block *table = NULL;
    const Row *above = NULL;
    for (unsigned i = 0, shown = 0; i < rows->len && shown < MAX_ROWS; i++) {
        const Row *row = rows->pdata[i];
        if (timed_modes(row) < 2 || (above && by_variant(above, row) == 0))
            continue;
        table = table ? table : document_add_table(document, headings, submit_names);
        add_row(table, row, above);
        above = row;
        shown++;
    }
    if (table)
        document_add(document, BLOCK_CAPTION,
                     "Median dispatch of all the steps: in one submission, in one for each step, "
                     "and with a readback after each step. In brackets: against one submission.");
}

const Section SUBMISSION_SECTION = {.heading = "Submission", .add = add_submission};
