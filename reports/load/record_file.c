#include "reports/load/record_file.h"

#include "reports/json/json.h"
#include "reports/model/results.h"
#include "reports/model/text.h"

#define NAME_THE_RECORD "name the results.json that `run` or `check` wrote"

// A shader that lacked a piece would pass for a whole one.
static char *source_complaint(const Entries *entries)
{
    g_autoptr(GHashTable) known = g_hash_table_new(g_str_hash, g_str_equal);
    for (EACH(const Property, piece, entries->pieces))
        if (piece->text)
            g_hash_table_add(known, (char *)piece->name);
    for (EACH(const ShaderSource, source, entries->sources))
        for (EACH(const char, key, source->pieces))
            if (!g_hash_table_contains(known, key))
                return g_strdup_printf("sources.%s.pieces should be keys into pieces", source->key);
    return NULL;
}

char *record_complaint(const Record *record)
{
    unsigned apis = 0;
    for (unsigned i = 0; i < record->devices->len; i++) {
        ApiId api = ((const DeviceRecord *)record->devices->pdata[i])->api;
        if (apis >> api & 1)
            return g_strdup_printf("devices[%u].api should be different from the others", i);
        apis |= 1U << api;
    }
    for (unsigned i = 0; i < record->entries.cases->len; i++) {
        Optional device = ((const CaseRecord *)record->entries.cases->pdata[i])->device;
        if (device.is_set && device.value >= record->devices->len)
            return g_strdup_printf("cases[%u].device should be an index into devices", i);
    }
    for (EACH(const Preview, preview, record->entries.previews))
        if (preview->values.count != preview->width * preview->height)
            return g_strdup_printf("previews.%s should have width times height values",
                                   preview->key);
    return source_complaint(&record->entries);
}

// `cause` is NULL if the text was decoded whole.
static GError *find_fault(const Record *record, const GError *cause, size_t length)
{
    if (g_error_matches(cause, JSON_ERROR, JSON_ERROR_TRUNCATED))
        return g_error_new(RESULTS_ERROR, RESULTS_ERROR_TRUNCATED,
                           "is cut short after %zu bytes; copy it again, or repeat the run",
                           length);
    if (g_error_matches(cause, JSON_ERROR, JSON_ERROR_SYNTAX))
        return g_error_new(RESULTS_ERROR, RESULTS_ERROR_MALFORMED,
                           "is not JSON (%s); " NAME_THE_RECORD, cause->message);
    if (record->format > RESULTS_FORMAT)
        return g_error_new(RESULTS_ERROR, RESULTS_ERROR_NEWER_FORMAT,
                           "has results format %s, and this gpgpu-bench reads format %d; use a "
                           "newer gpgpu-bench",
                           text_exact(record->format).text, RESULTS_FORMAT);
    if (record->format != RESULTS_FORMAT)
        return g_error_new(RESULTS_ERROR, RESULTS_ERROR_MALFORMED,
                           "is not a gpgpu-bench record; " NAME_THE_RECORD);
    g_autofree char *complaint = cause ? g_strdup(cause->message) : record_complaint(record);
    return complaint ? g_error_new(RESULTS_ERROR, RESULTS_ERROR_MALFORMED,
                                   "is damaged: %s; " NAME_THE_RECORD, complaint)
                     : NULL;
}

Record *record_decode(const char *text, size_t length, Arena *arena, GError **error)
{
    Record *record = arena_alloc(arena, 1, sizeof *record);
    g_autoptr(GError) cause = NULL;
    json_decode(&RECORD_SCHEMA, text, length, arena, record, &cause);
    GError *fault = find_fault(record, cause, length);
    if (fault) {
        g_propagate_error(error, fault);
        return NULL;
    }
    record_migrate(record, arena);
    return record;
}

Record *record_load(const char *path, Arena *arena, GError **error)
{
    g_autofree char *text = NULL;
    size_t length = 0;
    g_autoptr(GError) cause = NULL;
    if (!g_file_get_contents(path, &text, &length, &cause)) {
        g_set_error(error, RESULTS_ERROR, RESULTS_ERROR_UNREADABLE,
                    "%s cannot be read (%s); name a results.json, or the folder that holds one",
                    arena_line(arena, path),
                    cause->code == G_FILE_ERROR_NOMEM ? "there is not enough memory"
                                                      : arena_line(arena, cause->message));
        return NULL;
    }
    Record *record = record_decode(text, length, arena, error);
    if (!record)
        g_prefix_error(error, "%s ", arena_line(arena, path));
    return record;
}
