// Finds the loops in a recording, which has none.
#include "backends/gles/export/script.h"

enum { MIN_TURNS = 3, MAX_PERIOD = 128, MAX_SHIFT = 8 };

// How a number goes on from one turn to the next.
typedef struct {
    int64_t stride;
    unsigned shift; // if not 0, it is doubled this many times instead
} Change;

// From the first three turns.
static Change change_of(const Statement *const turns[MIN_TURNS], size_t argument)
{
    const Argument *first = &turns[0]->args[argument];
    bool is_plain =
        first->value > 0 && !first->shift &&
        memcmp(first->strides, (int64_t[MAX_LOOP_DEPTH]){0}, sizeof first->strides) == 0;
    int64_t second = turns[1]->args[argument].value;
    for (unsigned shift = 1; is_plain && shift <= MAX_SHIFT; shift++)
        if (second == first->value << shift && turns[2]->args[argument].value == second << shift)
            return (Change){.shift = shift};
    return (Change){.stride = second - first->value};
}

static void enter(const Statement *const turns[MIN_TURNS], size_t index,
                  const Statement *inner[MIN_TURNS])
{
    for (size_t i = 0; i < MIN_TURNS; i++)
        inner[i] = statement_at(turns[i]->body, index);
}

// Whether `next` has the numbers that follow from those of `last`. JavaScript shifts 32 bits.
static bool goes_on(const Statement *const turns[MIN_TURNS], const Statement *last,
                    const Statement *next)
{
    for (size_t i = 0; i < MAX_ARGUMENTS; i++) {
        Change change = change_of(turns, i);
        int64_t value = last->args[i].value * (1 << change.shift) + change.stride;
        if (next->args[i].value != value || (change.shift && value > INT32_MAX) ||
            (change.stride && next->args[i].shift))
            return false;
    }
    const Statement *inner[MIN_TURNS];
    for (unsigned i = 0; next->body && i < next->body->len; i++) {
        enter(turns, i, inner);
        if (!goes_on(inner, statement_at(last->body, i), statement_at(next->body, i)))
            return false;
    }
    return true;
}

static void first_turns(const GPtrArray *list, size_t first, size_t period,
                        const Statement *turns[MIN_TURNS])
{
    for (size_t i = 0; i < MIN_TURNS; i++)
        turns[i] = statement_at(list, first + i * period);
}

static size_t count_turns(const GPtrArray *list, size_t first, size_t period)
{
    size_t end = first + period;
    for (; end < list->len; end++) {
        const Statement *turns[MIN_TURNS];
        first_turns(list, first + (end - first) % period, period, turns);
        const Statement *last = statement_at(list, end - period);
        if (!statements_alike(last, statement_at(list, end)) ||
            (end >= first + 2 * period && !goes_on(turns, last, statement_at(list, end))))
            break;
    }
    return (end - first) / period;
}

static unsigned loop_depth(const Statement *statement)
{
    unsigned depth = statement->op == OP_LOOP ? statement->level + 1 : 0;
    for (unsigned i = 0; statement->body && i < statement->body->len; i++)
        depth = MAX(depth, loop_depth(statement_at(statement->body, i)));
    return depth;
}

// Notes them in the first turn, which becomes the body of the loop.
static void set_changes(const Statement *const turns[MIN_TURNS], unsigned level)
{
    for (size_t i = 0; i < MAX_ARGUMENTS; i++) {
        Change change = change_of(turns, i);
        Argument *argument = (Argument *)&turns[0]->args[i];
        argument->strides[level] = change.stride;
        argument->shift_level = change.shift ? level : argument->shift_level;
        argument->shift += change.shift;
    }
    const Statement *inner[MIN_TURNS];
    for (unsigned i = 0; turns[0]->body && i < turns[0]->body->len; i++) {
        enter(turns, i, inner);
        set_changes(inner, level);
    }
}

static void fold_period(GPtrArray *list, size_t period)
{
    for (size_t first = 0; first + MIN_TURNS * period <= list->len; first++) {
        Statement loop = {OP_LOOP, .turns = (unsigned)count_turns(list, first, period)};
        for (size_t i = first; loop.turns >= MIN_TURNS && i < first + period; i++)
            loop.level = MAX(loop.level, loop_depth(statement_at(list, i)));
        if (loop.turns < MIN_TURNS || loop.level >= MAX_LOOP_DEPTH)
            continue;
        loop.body = statements_new();
        for (size_t i = first; i < first + period; i++) {
            const Statement *turns[MIN_TURNS];
            first_turns(list, i, period, turns);
            set_changes(turns, loop.level);
            g_ptr_array_add(loop.body, g_steal_pointer(&list->pdata[i]));
        }
        list->pdata[first] = g_memdup2(&loop, sizeof loop);
        g_ptr_array_remove_range(list, (unsigned)first + 1, (unsigned)(loop.turns * period) - 1);
    }
}

void fold_loops(GPtrArray *list)
{
    for (unsigned before = 0; before != list->len;) {
        before = list->len;
        for (size_t period = 1; period <= MAX_PERIOD && before == list->len; period++)
            fold_period(list, period);
    }
}

// How many times the first `length` places repeat end to end, each time further on by `stride`.
static size_t count_repeats(const uint32_t *places, size_t count, size_t length, int64_t *stride)
{
    *stride = length < count ? (int64_t)places[length] - places[0] : 0;
    size_t end = length;
    while (end<count && * stride> 0 && (int64_t)places[end] - places[end - length] == *stride)
        end++;
    return end / length;
}

// The backend's own unpacking has put each word's place where the word goes. Those form runs, the
// runs form blocks, as the planes of a pixel do, and the blocks repeat.
void add_takes(GPtrArray *list, const uint32_t *places, size_t count)
{
    for (size_t to = 0; to < count;) {
        const uint32_t *rest = places + to;
        size_t run = 1;
        while (to + run < count && rest[run] == rest[0] + run)
            run++;
        int64_t run_stride = 0;
        int64_t block_stride = 0;
        size_t runs = count_repeats(rest, count - to, run, &run_stride);
        size_t block = runs * run;
        size_t blocks = count_repeats(rest, count - to, block, &block_stride);
        if (runs == 1)
            ADD(list, take_words, CODE("result"), NUMBER(to), NUMBER(rest[0]), NUMBER(run));
        for (size_t i = 0; runs < blocks && i < runs; i++)
            ADD(list, take_runs, CODE("result"), NUMBER(to + i * run), NUMBER(block),
                NUMBER(rest[i * run]), NUMBER(block_stride), NUMBER(run), NUMBER(blocks));
        for (size_t i = 0; runs > 1 && runs >= blocks && i < blocks; i++)
            ADD(list, take_runs, CODE("result"), NUMBER(to + i * block), NUMBER(run),
                NUMBER(rest[i * block]), NUMBER(run_stride), NUMBER(run), NUMBER(runs));
        to += blocks * block;
    }
}
