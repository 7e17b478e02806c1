#include "backends/source.h"

#include "backends/embedded.h"

const char *source_text(const char *path)
{
    g_autofree char *below_root = g_strconcat("shaders/", path, NULL);
    return embedded_text(below_root);
}

static void expand(const char *path, GString *text, GPtrArray *files)
{
    static const char directive[] = "#include \"";

    path = g_intern_string(path);
    if (g_ptr_array_find(files, path, NULL))
        return;
    g_ptr_array_add(files, (void *)path);

    g_auto(GStrv) lines = g_strsplit(source_text(path), "\n", -1);
    for (char **line = lines; *line; line++) {
        if (g_str_has_prefix(*line, directive))
            expand(g_strdelimit(*line + strlen(directive), "\"", '\0'), text, files);
        else
            g_string_append_printf(text, "%s\n", *line);
    }
}

const char *source_expanded(const char *path)
{
    static GData *expansions;

    const char *known = g_datalist_get_data(&expansions, path);
    if (!known) {
        g_autoptr(GString) text = g_string_new(NULL);
        g_autoptr(GPtrArray) files = g_ptr_array_new();
        expand(path, text, files);
        known = g_intern_string(text->str);
        g_datalist_set_data(&expansions, path, (void *)known);
    }
    return known;
}

GPtrArray *source_files(const char *path)
{
    g_autoptr(GString) text = g_string_new(NULL);
    GPtrArray *files = g_ptr_array_new();
    expand(path, text, files);
    return files;
}
