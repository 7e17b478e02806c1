#include "bench/record/progress.h"

#include "backends/platform.h"
#include "bench/cases/case_id.h"
#include "bench/system/streams.h"
#include "reports/model/text.h"

#include <stdio.h>

enum { TERMINAL_PAUSE_MS = 100, LOG_PAUSE_MS = 5000, ELEMENTS_A_FIXED_COST = 1 << 20 };
enum { MAX_NAMED_SIZES = 12 };

static double weight(const Case *c)
{
    return 1 + (double)c->problem.n / ELEMENTS_A_FIXED_COST;
}

static int by_value(const void *a, const void *b)
{
    return (GPOINTER_TO_SIZE(a) > GPOINTER_TO_SIZE(b)) -
           (GPOINTER_TO_SIZE(a) < GPOINTER_TO_SIZE(b));
}

void progress_announce(const GArray *cases)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    for (unsigned i = 0; i < cases->len; i++)
        g_hash_table_add(seen, GSIZE_TO_POINTER(case_at(cases, i)->problem.n));
    g_autoptr(GList) sizes = g_list_sort(g_hash_table_get_keys(seen), by_value);
    unsigned count = g_hash_table_size(seen);
    g_autoptr(GString) list = g_string_new(NULL);
    for (const GList *size = sizes; size; size = size->next) {
        const char *last_joint = count > MAX_NAMED_SIZES ? " to " : " and ";
        if (count <= MAX_NAMED_SIZES || !size->prev || !size->next)
            text_list_add(list, size->next ? ", " : last_joint, "%zu",
                          GPOINTER_TO_SIZE(size->data));
    }
    if (count > 0)
        fprintf(stderr, "%u case%s at %u size%s: %s.\n", cases->len, text_plural(cases->len), count,
                text_plural(count), list->str);
}

Progress progress_start(const GArray *cases)
{
    Progress progress = {
        .total = cases->len, .start_ms = clock_ms(), .terminal = terminal_columns() > 0};
    progress.shown_ms = progress.terminal ? 0 : progress.start_ms;
    for (unsigned i = 0; i < cases->len; i++)
        progress.weight_total += weight(case_at(cases, i));
    return progress;
}

void progress_count(Progress *progress, const Case *finished)
{
    progress->done++;
    progress->weight_done += weight(finished);
}

void progress_show(Progress *progress, const Case *current)
{
    double now = clock_ms();
    if (now - progress->shown_ms < (progress->terminal ? TERMINAL_PAUSE_MS : LOG_PAUSE_MS))
        return;
    progress->shown_ms = now;

    g_autoptr(GString) line = g_string_new(NULL);
    g_string_printf(line, "[%u/%u] ", progress->done, progress->total);
    if (progress->done > 0) {
        double left =
            (now - progress->start_ms) * (progress->weight_total / progress->weight_done - 1);
        unsigned seconds = (unsigned)(left / 1000) + 1;
        g_string_append_printf(line, "%u:%02u left  ", seconds / 60, seconds % 60);
    }
    g_autofree char *id = case_id(current);
    g_string_append(line, id);

    // A line that wraps could not be overwritten.
    if (progress->terminal)
        g_string_truncate(line, terminal_columns() - 1);
    fprintf(stderr, progress->terminal ? "\r%s\033[K" : "%s\n", line->str);
}

void progress_end(const Progress *progress)
{
    if (progress->terminal)
        fputs("\r\033[K", stderr);
}
