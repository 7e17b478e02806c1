#include "backends/source.h"

#include "backends/embedded.h"
#include "backends/glsl/gaps.h"
#include "backends/glsl/intern.h"

const char *source_text(const char *path)
{
    g_autofree char *below_root = g_strconcat("shaders/", path, NULL);
    return embedded_text(below_root);
}

// Appends the file's opening comment, up to its lists of names. Returns the line after them.
static char **read_opening(char **line, GString *opening)
{
    static const char *const lists[] = {"// defines", "// uniforms", "// bindings", "// uses",
                                        "// gives"};
    bool in_lists = false;
    for (; *line && g_str_has_prefix(*line, "//"); line++) {
        for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
            in_lists |= g_str_has_prefix(*line, lists[i]);
        if (!in_lists)
            g_string_append_printf(opening, OPENING "%s\n", *line + strlen("//"));
    }
    g_string_append_c(opening, '\n');
    return line;
}

static void expand(const char *path, GString *text, GPtrArray *files)
{
    static const char directive[] = "#include \"";

    path = intern(path);
    if (g_ptr_array_find(files, path, NULL))
        return;
    g_ptr_array_add(files, (void *)path);

    g_auto(GStrv) lines = g_strsplit(source_text(path), "\n", -1);
    g_autoptr(GString) opening = g_string_new(NULL);
    char **line = read_opening(lines, opening);
    if (files->len == 1 && *line && g_str_has_prefix(*line, directive))
        g_string_append(text, opening->str);
    for (; *line; line++) {
        if (g_str_has_prefix(*line, directive)) {
            expand(g_strdelimit(*line + strlen(directive), "\"", '\0'), text, files);
        } else {
            g_string_append_printf(text, "%s%s\n", opening->str, *line);
            g_string_truncate(opening, 0);
        }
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
        known = intern(text->str);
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
