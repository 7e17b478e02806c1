#include "bench/record/resume.h"

#include "bench/errors.h"
#include "bench/input/text_file.h"
#include "reports/json/json.h"
#include "reports/load/record_file.h"

enum { CONDITIONS_DIGITS = 16 };

static void add_references(GChecksum *sum, const Case *c)
{
    const UserKernel *kernel = c->problem.kernel;
    g_checksum_update(sum, (const void *)&kernel->tolerance, sizeof kernel->tolerance);
    if (c->kernel->library_hash)
        g_checksum_update(sum, (const void *)c->kernel->library_hash, -1);
    for (const UserOutput *output = kernel->outputs; output->name; output++) {
        g_checksum_update(sum, (const void *)output->name, -1);
        if (output->expected)
            g_checksum_update(
                sum, (const void *)output->expected,
                (gssize)(kernel_output_words(&c->problem, output) * sizeof *output->expected));
    }
}

char *conditions_hash(Conditions conditions, const Case *c, Status status)
{
    bool was_short_of_time = status == STATUS_TIMEOUT || status == STATUS_SKIPPED;
    g_autofree char *tuning =
        conditions.tuning ? json_encode(&TUNING_ENTRY_SCHEMA, conditions.tuning) : NULL;
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "%d %s %s %d %a", conditions.validate,
                    conditions.cache ? conditions.cache : "", tuning ? tuning : "",
                    conditions.expectations, was_short_of_time ? conditions.timeout_s : 0);
    for (unsigned i = 0; i < conditions.environment->len; i++) {
        // Another library shows in the device's name or driver, which must be the same anyway.
        const Property *variable = conditions.environment->pdata[i];
        if (!g_str_has_prefix(variable->name, "LD_"))
            g_string_append_printf(text, " %s=%s", variable->name, variable->text);
    }
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_MD5);
    g_checksum_update(sum, (const void *)text->str, -1);
    if (c->kernel)
        add_references(sum, c);
    return g_strndup(g_checksum_get_string(sum), CONDITIONS_DIGITS);
}

static bool same_device(DeviceRecord a, DeviceRecord b)
{
    a.log = b.log;
    return json_same(&DEVICE_SCHEMA, &a, &b);
}

// The first thing in which they differ, or NULL.
static const char *difference(const Record *a, const Record *b)
{
    if (a->command != b->command)
        return "command";
    if (!json_same(&TOOL_SCHEMA, &a->origin.tool, &b->origin.tool))
        return "tool";
    bool same = a->devices->len == b->devices->len;
    for (unsigned i = 0; same && i < a->devices->len; i++)
        same = same_device(*(DeviceRecord *)a->devices->pdata[i],
                           *(DeviceRecord *)b->devices->pdata[i]);
    return same ? NULL : "devices";
}

static bool take_over(ResultsWriter *writer, const Record *earlier, GError **error)
{
    const char *differing = difference(earlier, &writer->record);
    if (differing)
        return usage_error(
            error,
            "it differs from this run in its %s; repeat its options, or choose another folder",
            differing);
    writer_merge(writer, &earlier->entries);
    writer->record.unclean = earlier->unclean;
    return true;
}

static bool is_damaged(const char *path, size_t line, const char *detail, GError **error)
{
    return usage_error(error, "%s: line %zu is damaged (%s); remove the file to start again", path,
                       line, detail);
}

static bool read_journal(ResultsWriter *writer, const char *path, GError **error)
{
    g_auto(GStrv) lines = read_lines(path, error);
    if (!lines)
        return false;
    g_autoptr(GError) cause = NULL;
    const char *first = lines[0] ? lines[0] : "";
    const Record *earlier = record_decode(first, strlen(first), writer->arena, &cause);
    if (!earlier)
        return is_damaged(path, 1, cause->message, error);
    if (!take_over(writer, earlier, error))
        return false;
    for (size_t i = 1; lines[i]; i++) {
        Entries entries;
        if (json_decode(&ENTRIES_SCHEMA, lines[i], strlen(lines[i]), writer->arena, &entries,
                        &cause))
            writer_merge(writer, &entries);
        // Only the last line can have been cut short by the end of the program.
        else if (lines[i + 1] || cause->code == JSON_ERROR_FIELD)
            return is_damaged(path, i + 1, cause->message, error);
    }
    // Damage that showed only at the end would cost the run, and the results that it replaces.
    g_autofree char *complaint = record_complaint(&writer->record);
    return !complaint || usage_error(error, "%s is damaged (%s); remove the file to start again",
                                     path, complaint);
}

static bool read_earlier(ResultsWriter *writer, GError **error)
{
    g_autofree char *journal = g_build_filename(writer->folder, JOURNAL_FILE, NULL);
    g_autofree char *results = g_build_filename(writer->folder, RESULTS_FILE, NULL);
    if (g_file_test(journal, G_FILE_TEST_EXISTS))
        return read_journal(writer, journal, error);
    if (!g_file_test(results, G_FILE_TEST_EXISTS))
        return true;
    const Record *earlier = record_load(results, writer->arena, error);
    return earlier && take_over(writer, earlier, error);
}

bool resume_record(ResultsWriter *writer,
                   bool (*still_holds)(const CaseRecord *entry, const void *data), const void *data,
                   GError **error)
{
    if (!read_earlier(writer, error)) {
        g_prefix_error(error, "cannot resume %s: ", writer->folder);
        return false;
    }
    Entries *entries = &writer->record.entries;
    for (unsigned i = entries->cases->len; i-- > 0;) {
        const CaseRecord *entry = entries->cases->pdata[i];
        if (!still_holds(entry, data)) {
            g_hash_table_remove(writer->cases, entry->key.id);
            g_ptr_array_remove_index(entries->cases, i);
        }
    }
    // What was measured beside the cases goes with the last of them.
    if (entries->cases->len == 0) {
        g_ptr_array_set_size(entries->ceilings, 0);
        g_ptr_array_set_size(entries->sentinel, 0);
        g_ptr_array_set_size(entries->probes, 0);
        writer->record.unclean = false;
    }
    return true;
}
