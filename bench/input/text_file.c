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
    GStrv lines = text ? g_regex_split_simple("\r\n?|\n", g_strchomp(text), G_REGEX_RAW, 0) : NULL;
    for (GStrv line = lines; line && *line; line++)
        g_strstrip(*line);
    return lines;
}

GStrv read_list(const char *path, GError **error)
{
    GStrv lines = read_lines(path, error);
    for (GStrv line = lines; line && *line; line++)
        g_strchomp(g_strdelimit(*line, "#", '\0'));
    return lines;
}
