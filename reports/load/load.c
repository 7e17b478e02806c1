// Reads results files.
#include "reports/load/outline.h"
#include "reports/load/results_reader.h"
#include "reports/load/samples.h"
#include "reports/load/testbed.h"
#include "reports/model/text.h"

#include <string.h>

static json_t *parse(Span text, GError **error)
{
    json_error_t cause;
    json_t *json = json_loadb(text.start, text.length, JSON_DECODE_INT_AS_REAL, &cause);
    if (json)
        return json;
    bool stops_inside_record = (size_t)cause.position >= text.length && *text.start == '{';
    if (json_error_code(&cause) == json_error_premature_end_of_input || stops_inside_record)
        g_set_error(error, RESULTS_ERROR, RESULTS_ERROR_TRUNCATED,
                    "is cut short after %zu bytes; copy it again, or repeat the run", text.length);
    else
        g_set_error(error, RESULTS_ERROR, RESULTS_ERROR_MALFORMED,
                    "is not JSON (line %d: %s); name the results.json that `run` or `check` wrote",
                    cause.line, cause.text);
    return NULL;
}

static json_t *parse_case(const void *spans, size_t index)
{
    Span text = ((const Span *)spans)[index];
    g_autoptr(GArray) rounds = g_array_new(false, false, sizeof(Span));
    g_autoptr(GString) rest = outline_list(text, "\"rounds\"", rounds);
    json_auto_t *entry = parse(rest ? (Span){rest->str, rest->len} : text, NULL);
    for (unsigned i = 0; i < rounds->len; i++) {
        Span round = g_array_index(rounds, Span, i);
        json_t *samples = samples_parse(round);
        if (json_array_append_new(json_object_get(entry, "rounds"),
                                  samples ? samples : parse(round, NULL)) != 0)
            return NULL;
    }
    return json_incref(entry);
}

static bool read_text(Results *results, Span text, GError **error)
{
    g_autoptr(GArray) spans = g_array_new(false, false, sizeof(Span));
    g_autoptr(GString) rest = outline_list(text, "\"cases\"", spans);
    json_auto_t *outline = rest ? parse((Span){rest->str, rest->len}, NULL) : NULL;
    g_autoptr(GError) complaint = NULL;
    if (outline && record_read(results, outline, &(CaseSource){parse_case, spans->data, spans->len},
                               &complaint))
        return true;

    // Only the whole text gives a syntax error its true line.
    json_auto_t *record = parse(text, error);
    if (record && complaint)
        g_propagate_error(error, g_steal_pointer(&complaint));
    else if (record)
        return record_read(results, record, NULL, error);
    return false;
}

static bool read_file(Results *results, const char *path, GError **error)
{
    g_autofree char *contents = NULL;
    size_t length = 0;
    g_autoptr(GError) cause = NULL;
    if (!g_file_get_contents(path, &contents, &length, &cause)) {
        const char *why = cause->code == G_FILE_ERROR_NOMEM ? ": there is not enough memory"
                                                            : strrchr(cause->message, ':');
        g_set_error(error, RESULTS_ERROR, RESULTS_ERROR_UNREADABLE,
                    "cannot be read%s; name a results.json, or the folder that holds one",
                    why ? why : "");
        return false;
    }
    size_t mark = text_mark_length(contents);
    return read_text(results, (Span){contents + mark, length - mark}, error);
}

Results *results_load(const char *const *paths, GError **error)
{
    g_autoptr(Results) results = results_new();
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (; *paths; paths++) {
        bool is_folder = g_file_test(*paths, G_FILE_TEST_IS_DIR);
        g_autofree char *path = g_build_filename(*paths, is_folder ? RESULTS_FILE : NULL, NULL);
        g_autoptr(GError) cause = NULL;
        // A file named twice would pass for twice the evidence.
        if (!g_hash_table_add(seen, g_canonicalize_filename(path, NULL)))
            continue;
        g_ptr_array_add(results->files, g_strdup(path));
        if (!read_file(results, path, &cause)) {
            g_set_error_literal(
                error, cause->domain, cause->code,
                arena_printf(results_add_arena(results), "%s %s", path, cause->message));
            return NULL;
        }
    }
    results_finish(results);
    return g_steal_pointer(&results);
}
