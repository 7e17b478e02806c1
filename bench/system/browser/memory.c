// A phone ends a tab that takes too much, with no warning, and a tab has several workers. So each
// counts on only a small share of the device's memory.
#include "bench/system/memory.h"

#include "backends/browser/imports.h"

#include <glib.h>

#define DEVICE_SHARE 8
#define ASSUMED_DEVICE_BYTES 4e9 // Firefox and Safari do not say
#define MAX_BYTES 1.5e9          // of the 2 GiB that the module can address

size_t memory_available_bytes(void)
{
    double device = browser_memory_bytes() > 0 ? browser_memory_bytes() : ASSUMED_DEVICE_BYTES;
    return (size_t)MIN(device / DEVICE_SHARE, MAX_BYTES);
}

const char *memory_limit_hint(void)
{
    return "";
}

// A module's memory never shrinks.
void memory_trim(void)
{
}

static void on_fatal_message(G_GNUC_UNUSED const char *domain, G_GNUC_UNUSED GLogLevelFlags level,
                             const char *message, G_GNUC_UNUSED void *data)
{
    char cause[256];
    g_snprintf(cause, sizeof cause, "there is not enough memory (%s)", message);
    browser_crash(cause);
}

// The browser sets the limit, so workers can have this too.
void memory_guard(void)
{
    g_log_set_handler("GLib", G_LOG_LEVEL_ERROR | G_LOG_FLAG_FATAL, on_fatal_message, NULL);
}
