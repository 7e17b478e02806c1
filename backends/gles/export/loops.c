// Finds the loops in a recording, which has none.
#include "backends/gles/export/script.h"

enum { MIN_TURNS = 3, MAX_PERIOD = 128 };

// Whether each number goes from b to c as it does from a to b.
static bool changes_evenly(const Statement *a, const Statement *b, const Statement *c)
{
    for (size_t i = 0; i < MAX_ARGUMENTS; i++)
        if (c->args[i].value - b->args[i].value != b->args[i].value - a->args[i].value)
            return false;
    for (unsigned i = 0; a->body && i < a->body->len; i++)
        if (!changes_evenly(statement_at(a->body, i), statement_at(b->body, i),
                            statement_at(c->body, i)))
            return false;
    return true;
}

static size_t count_turns(const GPtrArray *list, size_t first, size_t period)
{
    size_t end = first + period;
    for (; end < list->len; end++) {
        const Statement *before = statement_at(list, end - period);
        if (!statements_alike(before, statement_at(list, end)) ||
            (end >= first + 2 * period && !changes_evenly(statement_at(list, end - 2 * period),
                                                          before, statement_at(list, end))))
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

static void set_strides(Statement *first, const Statement *second, unsigned level)
{
    for (size_t i = 0; i < MAX_ARGUMENTS; i++)
        first->args[i].strides[level] = second->args[i].value - first->args[i].value;
    for (unsigned i = 0; first->body && i < first->body->len; i++)
        set_strides(statement_at(first->body, i), statement_at(second->body, i), level);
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
            set_strides(statement_at(list, i), statement_at(list, i + period), loop.level);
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
