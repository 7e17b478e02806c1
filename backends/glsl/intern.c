#include "backends/glsl/intern.h"

#include <glib.h>

// There may be thousands, and g_intern_string leaks its table each time that grows.
const char *intern(const char *text)
{
    static GStringChunk *texts;
    if (!texts)
        texts = g_string_chunk_new(1 << 16);
    return text ? g_string_chunk_insert_const(texts, text) : NULL;
}
