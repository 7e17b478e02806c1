#include "bench/progress.h"

#include <stdio.h>
#include <sys/ioctl.h>
#include <unistd.h>

enum { TERMINAL_PAUSE_MS = 100, LOG_PAUSE_MS = 5000, ELEMENTS_A_FIXED_COST = 1 << 20 };

static double weight(const Case *c)
{
    return 1 + (double)c->problem.n / ELEMENTS_A_FIXED_COST;
}

Progress progress_start(const GArray *cases)
{
    Progress progress = {
        .total = cases->len, .start_ms = clock_ms(), .terminal = isatty(STDERR_FILENO)};
    progress.shown_ms = progress.terminal ? 0 : progress.start_ms;
    for (unsigned i = 0; i < cases->len; i++)
        progress.weight_total += weight(&g_array_index(cases, Case, i));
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
    struct winsize window = {0};
    if (progress->terminal && ioctl(STDERR_FILENO, TIOCGWINSZ, &window) == 0 && window.ws_col > 1)
        g_string_truncate(line, window.ws_col - 1U);
    fprintf(stderr, progress->terminal ? "\r%s\033[K" : "%s\n", line->str);
}

void progress_end(const Progress *progress)
{
    if (progress->terminal)
        fputs("\r\033[K", stderr);
}
