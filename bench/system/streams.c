#include "bench/system/streams.h"

#include <limits.h>
#include <poll.h>
#include <signal.h>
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

FILE *take_standard_output(void)
{
    FILE *stream = fdopen(dup(STDOUT_FILENO), "w");
    return stream && dup2(STDERR_FILENO, STDOUT_FILENO) >= 0 ? stream : NULL;
}
