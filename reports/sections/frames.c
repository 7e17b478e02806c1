// Whether each backend holds a frame rate.

#include "reports/sections/verdicts.h"

static bool holds(const Result *result)
{
    return result->outcome.frames && result->outcome.frames->holds;
}

static void add_answer(Document *document, const ProblemGroup *problem)
{
    const Result *largest[BACKEND_COUNT] = {0};
    bool paced[BACKEND_COUNT] = {0};
    for (EACH(const Result, result, problem->cases)) {
        paced[result->key.backend] |= result->outcome.frames != NULL;
        if (holds(result))
            largest[result->key.backend] = result;
    }
    g_autoptr(GString) yes = g_string_new(NULL);
    g_autoptr(GString) no = g_string_new(NULL);
    for (BackendId backend = 0; backend < BACKEND_COUNT; backend++) {
        if (largest[backend])
            text_list_add(yes, ", ", "%s at %s", backend_names[backend],
                          text_size(largest[backend]->key.n).text);
        else if (paced[backend])
            text_list_add(no, ", ", "%s", backend_names[backend]);
    }
    g_autoptr(GString) answer = g_string_new(NULL);
    if (yes->len > 0)
        text_list_add(answer, " ", "Yes on %s.", yes->str);
    if (no->len > 0)
        text_list_add(answer, " ", "No on %s.", no->str);
    g_autofree char *label = result_label(problem_first_case(problem), "fps");
    document_add(document, BLOCK_PARAGRAPH, "Does %s hold %s frames a second? %s", label,
                 text_count(problem_first_case(problem)->fps).text,
                 answer->len > 0 ? answer->str : "No case got as far as its frames.");
}

// Of a variant's sizes, only the largest that holds and the smallest that does not.
static bool is_at_boundary(const ProblemGroup *problem, const Result *result)
{
    for (SizeGroup group = {0}; problem_next_size(problem, &group);) {
        const Result *other = size_group_variant(group, result->key.backend, result->key.variant);
        if (other && holds(other) == holds(result) &&
            (holds(result) ? other->key.n > result->key.n : other->key.n < result->key.n))
            return false;
    }
    return true;
}

static void add_row(Block *table, const Result *result)
{
    table_add_backend(table, result->key.backend);
    table_add(table, TONE_PLAIN, "%s", result->key.variant);
    table_add(table, TONE_PLAIN, "%s", text_size(result->key.n).text);
    const Frames *frames = result->outcome.frames;
    if (!frames) {
        table_add_absence(table, result)->span = table->columns - 3;
        return;
    }
    table_add(table, frames->holds ? TONE_GOOD : TONE_BAD, frames->holds ? "yes" : "no");
    table_add(table, TONE_PLAIN, "%s", text_ms(frames->median_ms).text);
    table_add(table, TONE_PLAIN, "%s", text_ms(frames->p99_ms).text);
    table_add(table, TONE_PLAIN, "%s of %s", text_count(frames->missed).text,
              text_count(frames->count).text);
    table_add(table, TONE_PLAIN, "%s", text_ms(frames->cpu_ms).text);
}

static void add_table(Document *document, const ProblemGroup *problem)
{
    static const char *const headings[] = {"backend", "variant",     "n",
                                           "holds",   "median",      "99th percentile",
                                           "missed",  "CPU a frame", NULL};
    Block *table = document_add_table(document, headings, NULL);
    for (BackendId backend = 0; backend < BACKEND_COUNT; backend++) {
        for (EACH(const Result, result, problem->cases))
            if (result->key.backend == backend && is_at_boundary(problem, result))
                add_row(table, result);
    }
}

static void add_frames(Document *document, const Testbed *testbed)
{
    unsigned shown = 0;
    for (unsigned i = 0; i < testbed->problems->len && shown < MAX_VERDICTS; i++) {
        const ProblemGroup *problem = testbed->problems->pdata[i];
        if (problem_first_case(problem)->fps > 0) {
            add_answer(document, problem);
            add_table(document, problem);
            shown++;
        }
    }
    if (shown > 0)
        document_add(
            document, BLOCK_CAPTION,
            "Each frame uploads fresh input and reads back the frame before. A rate holds "
            "if at most 1%% of frames are missed. Shown for each variant: the largest size "
            "that holds, and the smallest that does not.");
}

const Section FRAMES_SECTION = {.heading = "Frames", .add = add_frames};
