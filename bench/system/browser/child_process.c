// Each child is a Web Worker that runs this program's `worker` command: web/runtime/child.js.
#include "bench/system/child_process.h"

#include "backends/browser/imports.h"
#include "bench/errors.h"
#include "bench/system/interrupts.h"

struct Child {
    unsigned number;
    double timeout_s;
};

Child *child_start(GStrv command, G_GNUC_UNUSED const char *argument, GError **error)
{
    if (command) {
        usage_error(error, "a browser cannot run another program");
        return NULL;
    }
    Child *child = g_new(Child, 1);
    *child = (Child){.number = browser_child_start()};
    return child;
}

void child_kill(Child *child)
{
    if (child)
        browser_child_kill(child->number);
    g_free(child);
}

// The browser frees what it holds.
bool child_stop(Child *child)
{
    child_kill(child);
    return true;
}

void child_send(Child *child, const char *line, double timeout_s)
{
    child->timeout_s = timeout_s;
    browser_child_send(child->number, line, timeout_s);
}

bool child_is_awaited(const Child *child)
{
    return browser_child_state(child->number) == CHILD_AWAITED;
}

void children_wait(void)
{
    browser_await_children();
}

ChildAnswer child_receive(Child *child)
{
    while (child_is_awaited(child) && !interrupted())
        children_wait();
    return (ChildAnswer){.line = browser_child_take_reply(child->number),
                         .timed_out = browser_child_state(child->number) == CHILD_TIMED_OUT,
                         .timeout_s = child->timeout_s};
}

char *child_take_log(Child *child)
{
    return browser_child_take_log(child->number);
}

char *child_describe_end(Child *child)
{
    return browser_child_end(child->number);
}
