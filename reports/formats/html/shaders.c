// The whole shaders, which the script joins and shows, and the files that they were built from.
#include "reports/formats/html/page.h"

#include <string.h>
#include <zlib.h>

#define INCLUDE "#include \""

void html_shader_links(GString *html, const Result *result)
{
    g_autoptr(GString) keys = g_string_new(NULL);
    for (EACH(const ShaderSource, source, result->outcome.sources))
        text_list_add(keys, " ", "%s", source->key);
    if (keys->len > 0)
        markup_add(html, "<div data-shaders='%s'></div>", keys->str);
}

// The pieces that the page uses, each known by its place among them.
typedef struct {
    GHashTable *places; // by key
    GString *texts;     // each ends with a zero byte
} Pieces;

static unsigned place_of(Pieces *pieces, const Testbed *testbed, char *key)
{
    if (!g_hash_table_contains(pieces->places, key)) {
        g_hash_table_insert(pieces->places, key,
                            GUINT_TO_POINTER(g_hash_table_size(pieces->places)));
        g_string_append(pieces->texts, g_hash_table_lookup(testbed->pieces, key));
        g_string_append_c(pieces->texts, '\0');
    }
    return GPOINTER_TO_UINT(g_hash_table_lookup(pieces->places, key));
}

static void append_source(GString *html, const Testbed *testbed, const ShaderSource *source,
                          Pieces *pieces)
{
    g_autoptr(GString) places = g_string_new(NULL);
    for (EACH(char, key, source->pieces))
        text_list_add(places, " ", "%u", place_of(pieces, testbed, key));
    markup_add(html, "<i id='source-%s' data-file='%s' data-stage='%s' data-pieces='%s'></i>\n",
               source->key, source->file, source->stage, places->str);
}

static char *deflated_as_base64(const GString *text)
{
    uLongf size = compressBound(text->len);
    g_autofree Bytef *bytes = g_malloc(size);
    bool is_whole = compress(bytes, &size, (const Bytef *)text->str, text->len) == Z_OK;
    return g_base64_encode(bytes, is_whole ? size : 0);
}

// As plain text, the pieces would make a default run's page a third larger.
void html_shader_texts(GString *html, const Results *results)
{
    g_autoptr(GHashTable) written = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) places = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GString) texts = g_string_new(NULL);
    g_autoptr(GPtrArray) cases = results_cases(results);
    g_string_append(html, "<div hidden>");
    for (EACH(const Result, result, cases))
        for (EACH(const ShaderSource, source, result->outcome.sources))
            if (g_hash_table_add(written, (char *)source->key))
                append_source(html, result->testbed, source, &(Pieces){places, texts});
    g_autofree char *deflated = deflated_as_base64(texts);
    markup_add(html, "<i id='shader-pieces'>%s</i></div>", deflated);
}

static char *file_anchor(const Testbed *testbed, const char *path)
{
    return anchor_name("file-%u-%s", testbed->number, path);
}

void html_shader_file_link(GString *html, const Testbed *testbed, const char *path)
{
    g_autofree char *anchor = file_anchor(testbed, path);
    if (g_hash_table_contains(testbed->shaders, path))
        markup_add(html, "<a href='#%s'>%s</a>", anchor, path);
    else
        markup_add(html, "%s", path);
}

static void append_line(GString *html, const Testbed *testbed, const char *line)
{
    const char *comment = strstr(line, "//");
    if (g_str_has_prefix(line, INCLUDE) && g_str_has_suffix(line + strlen(INCLUDE), "\"")) {
        g_autofree char *path = g_strndup(line + strlen(INCLUDE), strlen(line) - sizeof INCLUDE);
        g_string_append(html, INCLUDE);
        html_shader_file_link(html, testbed, path);
        g_string_append(html, "\"\n");
    } else if (comment) {
        g_autofree char *code = g_strndup(line, (size_t)(comment - line));
        markup_add(html, "%s<span class='muted'>%s</span>\n", code, comment);
    } else {
        markup_add(html, "%s\n", line);
    }
}

void html_shader_files(GString *html, const Testbed *testbed)
{
    g_autoptr(GList) paths =
        g_list_sort(g_hash_table_get_keys(testbed->shaders), (GCompareFunc)strcmp);
    if (!paths)
        return;
    markup_add(html,
               "<details class='fold'><summary><b>Partial shaders: the source files</b></summary>"
               "<p class='caption'>A backend adds #version, macros and often main to these. %s "
               "--dump writes them to files.</p>",
               g_hash_table_size(testbed->pieces) > 0
                   ? "With scripts on, each method above links to its whole shaders, and"
                   : "This record holds no whole shaders; running a case again with");
    for (const GList *path = paths; path; path = path->next) {
        g_autofree char *anchor = file_anchor(testbed, path->data);
        markup_add(html,
                   "<details><summary><code>%s</code> <small>partial</small></summary><pre "
                   "class='source' tabindex='0' id='%s'>",
                   (const char *)path->data, anchor);
        g_auto(GStrv) lines =
            g_strsplit(g_hash_table_lookup(testbed->shaders, path->data), "\n", -1);
        for (char **line = lines; *line && (line[1] || **line); line++)
            append_line(html, testbed, *line);
        g_string_append(html, "</pre></details>\n");
    }
    g_string_append(html, "</details>");
}
