// Memory that is handed out piece by piece and freed all at once. One thread uses one store.
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct Store Store;

Store *store_new(void);
void store_free(Store *store);

// Zeroed.
void *store_alloc(Store *store, size_t count, size_t size);
// Copies UTF-8 text, less whatever could steer a terminal, reorder a line or break XML.
const char *store_line(Store *store, const char *text);
// The same, but keeps line ends and tabs.
const char *store_lines(Store *store, const char *text);
const char *store_printf(Store *store, const char *format, ...) G_GNUC_PRINTF(2, 3);
