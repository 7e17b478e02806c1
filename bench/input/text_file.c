#include "bench/input/text_file.h"

#include "bench/errors.h"
#include "reports/model/text.h"

char *read_text(const char *path, GError **error)
{
    g_autofree char *text = NULL;
    size_t length = 0;
    if (!g_file_get_contents(path, &text, &length, error)) {
        if (error && (*error)->code == G_FILE_ERROR_NOMEM)
            g_prefix_error(error, "there is not enough memory: ");
        return NULL;
    }
    if (strlen(text) != length) {
        usage_error(error, "%s is not UTF-8 text; save it as that", path);
        return NULL;
    }
    return g_strdup(text + text_mark_length(text));
}

GStrv read_lines(const char *path, GError **error)
{
    g_autofree char *text = read_text(path, error);
    if (!text)
        return NULL;
    g_autoptr(GStrvBuilder) lines = g_strv_builder_new();
    for (char *line = text; *line;) {
        char *end = line + strcspn(line, "\r\n");
        size_t ending = g_str_has_prefix(end, "\r\n") ? 2 : *end != '\0';
        *end = '\0';
        g_strv_builder_add(lines, g_strstrip(line));
        line = end + ending;
    }
    return g_strv_builder_end(lines);
}

GStrv read_list(const char *path, GError **error)
{
    GStrv lines = read_lines(path, error);
    for (GStrv line = lines; line && *line; line++)
        g_strchomp(g_strdelimit(*line, "#", '\0'));
    return lines;
}
