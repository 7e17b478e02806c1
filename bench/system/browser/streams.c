#include "bench/system/streams.h"

#include "backends/browser/imports.h"
#include "bench/system/memory.h"

#include <glib.h>

// web/runtime/terminal.js stands in for a terminal, and the page wraps its lines.
unsigned terminal_columns(void)
{
    return G_MAXUINT;
}

void ignore_write_signals(void)
{
}

bool output_was_lost(void)
{
    return false;
}

// It never returns, since the command ends the whole Web Worker.
bool serve_parent(char *(*answer)(void *data, const char *line), void *data)
{
    memory_guard();
    for (char *reply = NULL;;) {
        g_autofree char *line = browser_exchange(reply);
        g_free(reply);
        reply = answer(data, line);
    }
}
