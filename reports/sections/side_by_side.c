// Sets several testbeds next to one another.
#include "reports/analysis/gate.h"
#include "reports/sections/overview.h"
#include "reports/sections/verdicts.h"

#include <string.h>

enum { MAX_COLUMNS = 8, MAX_DISAGREEMENTS = 20 };

// The testbeds of one command.
typedef struct {
    const Results *results;
    const Testbed *testbeds[MAX_COLUMNS];
    unsigned count;
} Columns;

static Columns columns_of(const Results *results, bool is_check)
{
    Columns columns = {.results = results};
    for (unsigned i = 0; i < results->testbeds->len && columns.count < MAX_COLUMNS; i++) {
        const Testbed *testbed = results->testbeds->pdata[i];
        if (testbed->is_check == is_check)
            columns.testbeds[columns.count++] = testbed;
    }
    return columns;
}

// All that testbeds can differ in, with what says most first. Each has as many.
static GPtrArray *facts_of(const Testbed *testbed)
{
    GPtrArray *facts = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(facts, testbed_name(testbed));
    g_ptr_array_add(facts, g_strdup(testbed->is_check ? "check" : "run"));
    g_ptr_array_add(facts, g_strconcat("gpgpu-bench ", testbed->tool, NULL));
    for (ApiId api = 0; api < API_COUNT; api++) {
        const DeviceRecord *device = testbed->devices[api];
        const char *label = api_label(api, testbed->in_browser);
        g_ptr_array_add(facts, device ? g_strconcat(device->limits, " limits", NULL)
                                      : g_strconcat("no ", label, NULL));
        g_ptr_array_add(facts, g_strdup(device ? device->driver : ""));
        g_ptr_array_add(facts, g_strdup(device ? device->name : ""));
    }
    g_ptr_array_add(facts, g_strdup(testbed->host));
    g_ptr_array_add(facts,
                    g_strdup(*testbed->environment ? testbed->environment : "no driver variables"));
    return facts;
}

char *testbed_distinction(const Results *results, const Testbed *testbed)
{
    g_autoptr(GPtrArray) facts = facts_of(testbed);
    g_autofree bool *tells = g_new0(bool, facts->len);
    for (EACH(const Testbed, other, results->testbeds)) {
        g_autoptr(GPtrArray) theirs = facts_of(other);
        unsigned i = 0;
        while (i < facts->len && g_str_equal(facts->pdata[i], theirs->pdata[i]))
            i++;
        if (i < facts->len)
            tells[i] = true;
    }
    GString *words = g_string_new(NULL);
    for (unsigned i = 0; i < facts->len; i++)
        if (tells[i])
            text_list_add(words, "; ", "%s", (char *)facts->pdata[i]);
    return g_string_free(words, false);
}

static char *numbered_name(const Results *results, const Testbed *testbed)
{
    g_autofree char *distinction = testbed_distinction(results, testbed);
    return g_strdup_printf("%u: %s", testbed->number, distinction);
}

static Block *add_table(Document *document, const char *const *headings, const Columns *columns)
{
    g_auto(GStrv) names = g_new0(char *, MAX_COLUMNS + 1);
    for (unsigned i = 0; i < columns->count; i++)
        names[i] = numbered_name(columns->results, columns->testbeds[i]);
    return document_add_table(document, headings, (const char *const *)names);
}

static void list_testbeds(Document *document, const Results *results)
{
    unsigned backends = 0;
    for (EACH(const Testbed, testbed, results->testbeds))
        backends |= platform_backends(testbed->in_browser);
    const char *headings[GPU_API_COUNT + 2] = {"testbed"};
    for (unsigned api = 0, column = 1; api < GPU_API_COUNT; api++)
        if (backends_use_api(backends, api))
            headings[column++] = api_label(api, !(backends & ON_NATIVE_ONLY));
    Block *table = document_add_table(document, headings, (const char *[]){"outcome", NULL});
    for (EACH(const Testbed, testbed, results->testbeds)) {
        table_take(table, TONE_PLAIN, numbered_name(results, testbed));
        for (unsigned api = 0; api < GPU_API_COUNT; api++)
            if (backends_use_api(backends, api))
                table_take(table, testbed->devices[api] ? TONE_PLAIN : TONE_MUTED,
                           device_words(testbed->devices[api]));
        table_take(table, testbed_fails(testbed) ? TONE_BAD : TONE_PLAIN,
                   outcome_sentence(testbed));
    }
}

// Across testbeds, a file is known by its hash and not by its name.
static char *problem_identity(const ProblemGroup *problem)
{
    Result unnamed = *problem_first_case(problem);
    unnamed.input_name = "";
    return result_label(&unnamed, NULL);
}

static const ProblemGroup *same_problem(const Testbed *testbed, const ProblemGroup *wanted)
{
    g_autofree char *identity = problem_identity(wanted);
    for (EACH(const ProblemGroup, problem, testbed->problems)) {
        g_autofree char *own = problem_identity(problem);
        if (g_str_equal(own, identity))
            return problem;
    }
    return NULL;
}

// Fills `row` for the largest size that the most testbeds timed, and returns it; 0 if no two did.
static uint64_t shared_size(const ProblemGroup *problem, BackendId backend, const Columns *columns,
                            const Result **row)
{
    const ProblemGroup *problems[MAX_COLUMNS] = {0};
    for (unsigned i = 0; i < columns->count; i++)
        problems[i] = same_problem(columns->testbeds[i], problem);
    uint64_t n = 0;
    unsigned max_timed = 2;
    for (SizeGroup group = {0}; problem_next_size(problem, &group);) {
        const Result *candidates[MAX_COLUMNS] = {0};
        unsigned timed = 0;
        for (unsigned i = 0; i < columns->count; i++) {
            if (problems[i])
                candidates[i] = size_group_best(problem_at_size(problems[i], group.n), backend);
            timed += result_is_timed(candidates[i]);
        }
        if (timed >= max_timed) {
            max_timed = timed;
            n = group.n;
            memcpy(row, candidates, sizeof candidates);
        }
    }
    return n;
}

static bool is_unbeaten(const Result *result, const Result *const *row)
{
    for (unsigned i = 0; result && i < MAX_COLUMNS; i++)
        if (row[i] && compare_costs(row[i], result, SITUATION_RESIDENT).verdict == VERDICT_FASTER)
            return false;
    return true;
}

static void add_problem_times(Block *table, const ProblemGroup *problem, const Columns *columns)
{
    const char *label = problem->label;
    for (BackendId backend = 0; backend < BACKEND_COUNT; backend++) {
        const Result *row[MAX_COLUMNS] = {0};
        uint64_t n = shared_size(problem, backend, columns, row);
        if (n == 0)
            continue;
        table_add(table, TONE_PLAIN, "%s", label);
        label = "";
        table_add_backend(table, backend);
        table_add(table, TONE_PLAIN, "%s", text_size(n).text);
        for (unsigned i = 0; i < columns->count; i++)
            table_add_time(table, row[i], is_unbeaten(row[i], row));
    }
}

static void compare_times(Document *document, const Columns *columns)
{
    Block *table = add_table(document, (const char *[]){"problem", "backend", "n", NULL}, columns);
    g_autoptr(GHashTable) done = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (unsigned i = 0; i < columns->count; i++) {
        const GPtrArray *problems = columns->testbeds[i]->problems;
        for (unsigned j = 0; j < problems->len && g_hash_table_size(done) < MAX_VERDICTS; j++) {
            const ProblemGroup *problem = problems->pdata[j];
            if (g_hash_table_add(done, problem_identity(problem)))
                add_problem_times(table, problem, columns);
        }
    }
    document_add(
        document, BLOCK_CAPTION,
        "Median dispatch of each backend's fastest variant that did not fail, at the largest size "
        "that the testbeds share. Runs differ more than the samples of one run do, so "
        "repeat them before trusting a small gap.");
}

// Whether the case in column `first` is the leftmost with its id, and fails in only some columns.
static bool starts_disagreement(const Columns *columns, unsigned first, const Result *result)
{
    bool differs = false;
    for (unsigned i = 0; i < columns->count; i++) {
        const Result *other = g_hash_table_lookup(columns->testbeds[i]->by_id, result->key.id);
        if (other && i < first)
            return false;
        differs |= other && status_is_failure(other->outcome.status) !=
                                status_is_failure(result->outcome.status);
    }
    return differs;
}

static void add_statuses(Block *table, const Columns *columns, const Result *first)
{
    const char *id = first->key.id;
    table_take(table, TONE_PLAIN, id_with_input(id, first->input_name));
    for (unsigned i = 0; i < columns->count; i++) {
        const Result *result = g_hash_table_lookup(columns->testbeds[i]->by_id, id);
        table_add(table,
                  result && status_is_failure(result->outcome.status) ? TONE_BAD : TONE_PLAIN, "%s",
                  result ? STATUS_NAMES[result->outcome.status] : "not run");
    }
}

static void compare_statuses(Document *document, const Columns *columns)
{
    Block *table = NULL;
    size_t count = 0;
    for (unsigned i = 0; i < columns->count; i++) {
        for (EACH(const Result, result, columns->testbeds[i]->cases)) {
            if (!starts_disagreement(columns, i, result) || ++count > MAX_DISAGREEMENTS)
                continue;
            table = table ? table : add_table(document, (const char *[]){"case", NULL}, columns);
            add_statuses(table, columns, result);
        }
    }
    if (count > 0)
        document_add(document, BLOCK_CAPTION,
                     "%zu of %zu case%s that only some testbeds get wrong.",
                     MIN(count, MAX_DISAGREEMENTS), count, text_plural(count));
}

void side_by_side(Document *document, const Results *results)
{
    list_testbeds(document, results);
    Columns runs = columns_of(results, false);
    Columns checks = columns_of(results, true);
    if (runs.count > 1)
        compare_times(document, &runs);
    compare_statuses(document, &runs);
    compare_statuses(document, &checks);
    if (runs.count + checks.count < results->testbeds->len)
        document_add(document, BLOCK_CAPTION, "Only the first %d testbeds are compared.",
                     MAX_COLUMNS);
}
