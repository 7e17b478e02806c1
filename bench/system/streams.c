#include "bench/system/streams.h"

#include <glib.h>
#include <limits.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <unistd.h>

unsigned terminal_columns(void)
{
    struct winsize window = {0};
    if (ioctl(STDERR_FILENO, TIOCGWINSZ, &window) != 0)
        return 0;
    return window.ws_col > 1 ? window.ws_col : UINT_MAX;
}

void ignore_write_signals(void)
{
    (void)signal(SIGXFSZ, SIG_IGN);
    (void)signal(SIGPIPE, SIG_IGN);
}

bool output_was_lost(void)
{
    struct pollfd output = {.fd = STDOUT_FILENO};
    return (fflush(stdout) != 0 || ferror(stdout)) &&
           !(poll(&output, 1, 0) == 1 && output.revents & (POLLERR | POLLHUP));
}

bool serve_parent(char *(*answer)(void *data, const char *line), void *data)
{
    // Drivers print to standard output, so the replies get a stream of their own.
    FILE *replies = fdopen(dup(STDOUT_FILENO), "w");
    if (!replies || dup2(STDERR_FILENO, STDOUT_FILENO) < 0)
        return false;
    char *line = NULL;
    size_t capacity = 0;
    while (getline(&line, &capacity, stdin) > 0) {
        g_autofree char *reply = answer(data, line);
        (void)fflush(stdout); // what the driver printed belongs to this request
        if (fprintf(replies, "%s\n", reply) < 0 || fflush(replies) != 0)
            break;
    }
    free(line);
    return fclose(replies) == 0;
}
