// The page's request to stop counts as Ctrl-C.
#include "bench/system/interrupts.h"

#include "backends/browser/imports.h"

#include <signal.h>

void catch_interrupts(void)
{
}

int interrupted(void)
{
    return browser_is_stopped() ? SIGINT : 0;
}
