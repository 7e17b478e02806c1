#include "backends/embedded.h"

#include <glib.h>

enum { MAX_TABLES = 8 };

static const EmbeddedFile *tables[MAX_TABLES];
static size_t table_count;

void embedded_add(const EmbeddedFile *files)
{
    g_assert(table_count < MAX_TABLES);
    tables[table_count++] = files;
}

const char *embedded_text(const char *path)
{
    for (size_t i = 0; i < table_count; i++)
        for (const EmbeddedFile *file = tables[i]; file->path; file++)
            if (g_str_equal(file->path, path))
                return file->text;
    g_error("%s is not embedded: list it in its folder's meson.build", path);
}
