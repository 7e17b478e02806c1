#include "reports/sections/answer.h"

#include <math.h>

// Neighbouring sizes with like verdicts.
typedef struct {
    uint64_t from, to;
    const char *fastest, *without_compute;
    Ranking last;       // at `to`
    bool needs_compute; // every backend without it is beaten
    Change cpu;
    // The least and the greatest of the gaps to the fastest.
    double without_gap[2], cpu_gap[2];
} Range;

static Range range_at(const ProblemGroup *problem, uint64_t n, Situation situation, Arena *arena)
{
    Ranking ranking = ranking_at(problem, n, situation);
    const Result *without = ranking.without_compute.winner;
    const Result *winner = ranking.overall.winner;
    bool needs_compute = without && winner && !(ranking.overall.unbeaten & ~(unsigned)ON_COMPUTE);
    double gap = needs_compute ? ranking.pairs[without->key.backend][winner->key.backend].ratio : 1;
    Change cpu = cpu_against_gpu(&ranking);
    double cpu_gap = cpu.verdict == VERDICT_FASTER ? 1 / cpu.ratio : cpu.ratio;
    return (Range){
        .from = n,
        .to = n,
        .fastest = arena_take(arena, winners_words(&ranking, &ranking.overall)),
        .without_compute = arena_take(arena, winners_words(&ranking, &ranking.without_compute)),
        .last = ranking,
        .needs_compute = needs_compute,
        .cpu = cpu,
        .without_gap = {gap, gap},
        .cpu_gap = {cpu_gap, cpu_gap},
    };
}

static void widen(double *gaps, const double *more)
{
    gaps[0] = fmin(gaps[0], more[0]);
    gaps[1] = fmax(gaps[1], more[1]);
}

static bool join(Range *range, const Range *next)
{
    if (!g_str_equal(range->fastest, next->fastest) ||
        !g_str_equal(range->without_compute, next->without_compute) ||
        range->needs_compute != next->needs_compute || range->cpu.verdict != next->cpu.verdict ||
        !range->cpu.count != !next->cpu.count)
        return false;
    range->to = next->to;
    range->last = next->last;
    widen(range->without_gap, next->without_gap);
    widen(range->cpu_gap, next->cpu_gap);
    return true;
}

static GPtrArray *ranges_of(const ProblemGroup *problem, Situation situation, Arena *arena)
{
    GPtrArray *ranges = arena_list(arena);
    for (SizeGroup group = {0}; problem_next_size(problem, &group);) {
        Range range = range_at(problem, group.n, situation, arena);
        if (ranges->len == 0 || !join(ranges->pdata[ranges->len - 1], &range))
            g_ptr_array_add(ranges, arena_copy(arena, &range, sizeof range));
    }
    return ranges;
}

static const char *gap_words(const double *gaps, Arena *arena)
{
    NumberText least = text_ratio(gaps[0]);
    NumberText greatest = text_ratio(gaps[1]);
    return g_str_equal(least.text, greatest.text)
               ? arena_printf(arena, "%s", least.text)
               : arena_printf(arena, "%s–%s", least.text, greatest.text);
}

static void add_cpu(Block *table, const Range *range, Arena *arena)
{
    if (range->cpu.count == 0)
        table_add(table, TONE_MUTED, NOT_MEASURED);
    else if (range->cpu.verdict == VERDICT_FASTER)
        table_add(table, TONE_PLAIN, "CPU wins by %s", gap_words(range->cpu_gap, arena));
    else if (range->cpu.verdict == VERDICT_SLOWER)
        table_add(table, TONE_GOOD, "GPU wins by %s", gap_words(range->cpu_gap, arena));
    else
        table_add(table, TONE_MUTED, range->cpu.verdict == VERDICT_SAME ? "tie" : "undecided");
}

// `label` may be NULL, for a table with no column for it.
static void add_ranges(Block *table, const ProblemGroup *problem, Situation situation,
                       const char *label)
{
    g_autoptr(Arena) arena = arena_new();
    GPtrArray *ranges = ranges_of(problem, situation, arena);
    for (EACH(const Range, range, ranges)) {
        if (label)
            table_add(table, TONE_PLAIN, "%s", range == ranges->pdata[0] ? label : "");
        table_add_sizes(table, TONE_PLAIN, "", range->from, range->to);
        const Ranking *last = &range->last;
        Cell *cell = table_add(table, TONE_PLAIN, "%s", range->fastest);
        cell->cases = ranking_cases(last, last->overall.unbeaten);
        cell = range->needs_compute
                   ? table_add(table, TONE_PLAIN, "%s, %s slower", range->without_compute,
                               gap_words(range->without_gap, arena))
                   : table_add(table, TONE_PLAIN, "%s", range->without_compute);
        cell->cases = ranking_cases(last, last->without_compute.unbeaten);
        if (problem_first_case(problem)->testbed->has_cases[BACKEND_CPU])
            add_cpu(table, range, arena);
    }
}

static Block *add_table(Document *document, const Testbed *testbed, bool has_labels)
{
    static const char *const headings[] = {"problem", "elements", "fastest on the GPU",
                                           "without compute", NULL};
    static const char *const cpu[] = {"against the CPU", NULL};
    Block *table = document_add_table(document, headings + !has_labels,
                                      testbed->has_cases[BACKEND_CPU] ? cpu : NULL);
    table->keeps_columns = true;
    return table;
}

void answer_ranges(Document *document, const ProblemGroup *problem, Situation situation)
{
    Block *table = add_table(document, problem_first_case(problem)->testbed, false);
    add_ranges(table, problem, situation, NULL);
}

bool cpu_wins_throughout(const ProblemGroup *problem, Situation situation)
{
    bool wins = false;
    for (SizeGroup group = {0}; problem_next_size(problem, &group);) {
        Ranking ranking = ranking_at(problem, group.n, situation);
        if (!ranking.overall.winner)
            continue;
        if (cpu_against_gpu(&ranking).verdict != VERDICT_FASTER)
            return false;
        wins = true;
    }
    return wins;
}

BackendList answer_backends(const Testbed *testbed)
{
    unsigned present = 0;
    for (BackendId backend = 0; backend < BACKEND_COUNT; backend++)
        present |= (unsigned)testbed->has_cases[backend] << backend;
    return testbed_backends(testbed, present);
}

void answer_key(Document *document, G_GNUC_UNUSED const Testbed *testbed)
{
    document_add(document, BLOCK_CAPTION,
                 "\"A or B\" is undecided: this run has too little evidence to choose. A tie is a "
                 "gap measured to be under %s, or %s where either side runs on the CPU. A second "
                 "word, such as textbook, names an algorithm that beat the backend's usual one.",
                 text_percent(TIE_THRESHOLD).text, text_percent(SHARED_CORES_RATIO - 1).text);
}

static void add_cpu_wins(Document *document, const Testbed *testbed)
{
    g_autoptr(GString) labels = g_string_new(NULL);
    unsigned count = 0;
    for (EACH(const ProblemGroup, problem, testbed->problems))
        if (cpu_wins_throughout(problem, SITUATION_RESIDENT) && count++ < MAX_VERDICTS)
            text_list_add(labels, "; ", "%s", problem->label);
    if (count == testbed->problems->len)
        document_add(document, BLOCK_PARAGRAPH,
                     "The CPU beats every GPU technique here, at every size measured.");
    else if (count > 0)
        document_add(document, BLOCK_PARAGRAPH,
                     "The CPU beats every GPU technique, at every size measured, on: %s.",
                     labels->str);
}

static void add_answer(Document *document, const Testbed *testbed)
{
    g_autoptr(GPtrArray) verdicts = shown_verdicts(testbed);
    if (verdicts->len == 0)
        return;
    add_cpu_wins(document, testbed);
    Block *table = add_table(document, testbed, true);
    for (EACH(const Verdict, verdict, verdicts))
        add_ranges(table, verdict->usual.problem, SITUATION_RESIDENT,
                   verdict->usual.problem->label);
    document_add(document, BLOCK_CAPTION,
                 "This is for data that stays on the device; report.html also answers for "
                 "transfers and for a cold start.");
    answer_key(document, testbed);
    for (EACH(const Verdict, verdict, verdicts)) {
        g_autofree char *worst = worst_case_words(verdict);
        if (worst)
            document_add(document, BLOCK_PARAGRAPH, "Hardest data for %s: %s",
                         verdict->usual.problem->label, worst);
    }

    BackendList backends = answer_backends(testbed);
    table = document_add_table(document, (const char *[]){"technique", "what it is", NULL}, NULL);
    for (const BackendId *id = backends.ids; id < backends.ids + backends.count; id++) {
        table_add_backend(table, *id);
        table_add(table, TONE_PLAIN, "%s", backend_table[*id].description);
    }
}

const Section ANSWER_SECTION = {.heading = "Which technique to use", .add = add_answer};
