#include "bench/system/interrupts.h"

#include <glib-unix.h>

static int caught;

static gboolean on_signal(void *signal_number)
{
    caught = GPOINTER_TO_INT(signal_number);
    return G_SOURCE_CONTINUE;
}

void catch_interrupts(void)
{
    g_unix_signal_add(SIGINT, on_signal, GINT_TO_POINTER(SIGINT));
    g_unix_signal_add(SIGTERM, on_signal, GINT_TO_POINTER(SIGTERM));
    g_unix_signal_add(SIGHUP, on_signal, GINT_TO_POINTER(SIGHUP));
}

int interrupted(void)
{
    return caught;
}
