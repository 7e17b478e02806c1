#include "bench/record/results_writer.h"

#include "backends/platform.h"
#include "backends/source.h"
#include "bench/record/shader_sources.h"
#include "bench/system/host.h"
#include "kernels/op.h"
#include "reports/json/json.h"
#include "reports/load/record_file.h"
#include "reports/load/results_reader.h"
#include "reports/report.h"

#include <glib/gstdio.h>

ResultsWriter *writer_new(Command command, GStrv arguments, const char *folder, GError **error)
{
    g_autoptr(GDateTime) now = g_date_time_new_now_local();
    Arena *arena = arena_new();
    g_autoptr(ResultsWriter) writer = arena_alloc(arena, 1, sizeof *writer);
    *writer = (ResultsWriter){
        .arena = arena,
        .folder = arena_take(arena, folder ? g_strdup(folder)
                                           : make_dated_folder("results", COMMAND_NAMES[command])),
        .made_folder = !folder,
        .cases = g_hash_table_new(g_str_hash, g_str_equal),
        .keys = g_hash_table_new(g_str_hash, g_str_equal),
        .start_ms = clock_ms(),
    };
    Record *record = &writer->record;
    schema_init(&RECORD_SCHEMA, record, arena);
    record->format = RESULTS_FORMAT;
    record->command = command;
    record->started = arena_take(arena, g_date_time_format(now, "%Y-%m-%dT%H:%M:%S%:z"));
    record->origin = host_origin(arena);
    for (; *arguments; arguments++)
        g_ptr_array_add(record->arguments, *arguments);
    writer->claim = claim_folder(writer->folder, error);
    return writer->claim ? g_steal_pointer(&writer) : NULL;
}

void writer_free(ResultsWriter *writer)
{
    if (!writer)
        return;
    journal_close(writer->journal);
    release_folder(writer->claim);
    // This removes only empty folders: those of a run that never began.
    if (writer->made_folder && g_rmdir(writer->folder) == 0)
        g_rmdir("results");
    g_hash_table_unref(writer->cases);
    g_hash_table_unref(writer->keys);
    arena_free(writer->arena);
}

const CaseRecord *writer_find(const ResultsWriter *writer, const char *id)
{
    return g_hash_table_lookup(writer->cases, id);
}

// Each item starts with its key.
static void merge_by_key(ResultsWriter *writer, GPtrArray *known, const GPtrArray *items)
{
    for (unsigned i = 0; i < items->len; i++)
        if (g_hash_table_add(writer->keys, *(char **)items->pdata[i]))
            g_ptr_array_add(known, items->pdata[i]);
}

void writer_merge(ResultsWriter *writer, const Entries *entries)
{
    Entries *own = &writer->record.entries;
    merge_by_key(writer, own->variants, entries->variants);
    merge_by_key(writer, own->shaders, entries->shaders);
    merge_by_key(writer, own->sources, entries->sources);
    merge_by_key(writer, own->pieces, entries->pieces);
    merge_by_key(writer, own->previews, entries->previews);
    g_ptr_array_extend(own->ceilings, entries->ceilings, NULL, NULL);
    g_ptr_array_extend(own->sentinel, entries->sentinel, NULL, NULL);
    g_ptr_array_extend(own->probes, entries->probes, NULL, NULL);
    for (unsigned i = 0; i < entries->cases->len; i++) {
        CaseRecord *entry = entries->cases->pdata[i];
        CaseRecord *known = g_hash_table_lookup(writer->cases, entry->key.id);
        if (!known) {
            g_ptr_array_add(own->cases, entry);
            g_hash_table_insert(writer->cases, (char *)entry->key.id, entry);
        } else if (entry->outcome.rounds->len == 0) {
            *known = *entry;
        } else if (known->outcome.rounds->len > 0) {
            g_ptr_array_extend(known->outcome.rounds, entry->outcome.rounds, NULL, NULL);
        }
    }
}

bool writer_begin(ResultsWriter *writer, bool is_resumed, GError **error)
{
    static const char *const files[] = {JOURNAL_FILE, RESULTS_FILE, REPORT_FILES, NULL};
    if (!is_resumed && !move_aside(writer->folder, files, error))
        return false;
    g_autofree char *line = json_encode(&RECORD_SCHEMA, &writer->record);
    writer->journal = journal_open(writer->folder, line, error);
    // What a resumed run carries on from stays in place until the new journal has it.
    return writer->journal && move_aside(writer->folder, files + 1, error);
}

// The record gets what a resumed run would read, so the two cannot differ.
bool writer_add(ResultsWriter *writer, Entries entries, GError **error)
{
    g_autofree char *line = json_encode(&ENTRIES_SCHEMA, &entries);
    Entries copy;
    if (!json_decode(&ENTRIES_SCHEMA, line, strlen(line), writer->arena, &copy, error))
        return false;
    writer_merge(writer, &copy);
    return journal_append(writer->journal, line, error);
}

// Right outputs of one problem are alike, so each picture is kept once. Returns its key.
static const char *add_preview(const ResultsWriter *writer, Preview *preview, Entries *entries,
                               Arena *arena)
{
    if (!preview)
        return NULL;
    g_autofree char *text = json_encode(&PREVIEW_SCHEMA, preview);
    preview->key = arena_take(arena, g_compute_checksum_for_string(G_CHECKSUM_MD5, text, -1));
    if (!g_hash_table_contains(writer->keys, preview->key))
        g_ptr_array_add(entries->previews, preview);
    return preview->key;
}

static void add_descriptions(const ResultsWriter *writer, const CaseRecord *entry, Entries *entries,
                             Arena *arena)
{
    const CaseKey *key = &entry->key;
    const Op *op = op_find(key->workload, key->op);
    const Variant *variant = op ? variant_find(op, key->backend, entry->outcome.algorithm) : NULL;
    if (!variant)
        return;
    VariantRecord described = {.key = arena_printf(arena, "%s/%s/%s/%s", key->workload, key->op,
                                                   backend_names[key->backend], variant->name),
                               .description = variant->description};
    if (!g_hash_table_contains(writer->keys, described.key))
        g_ptr_array_add(entries->variants, arena_copy(arena, &described, sizeof described));

    for (unsigned i = 0; i < entry->outcome.steps->len; i++) {
        const char *shader = ((const StepSummary *)entry->outcome.steps->pdata[i])->shader;
        if (!*shader || g_hash_table_contains(writer->keys, shader))
            continue;
        g_autoptr(GPtrArray) files = source_files(shader);
        for (unsigned j = 0; j < files->len; j++)
            if (!g_hash_table_contains(writer->keys, files->pdata[j]))
                properties_add(entries->shaders, arena,
                               (Property){.name = arena_line(arena, files->pdata[j]),
                                          .text = source_text(files->pdata[j])});
    }
}

bool writer_add_case(ResultsWriter *writer, CaseRecord entry, GError **error)
{
    g_autoptr(Arena) arena = arena_new();
    Entries *entries = schema_new(&ENTRIES_SCHEMA, arena);
    entry.preview = add_preview(writer, entry.outcome.preview, entries, arena);
    entry.expected = add_preview(writer, entry.outcome.expected, entries, arena);
    if (entry.outcome.sources)
        entry.sources = sources_store(entry.outcome.sources, writer->keys, entries, arena);
    if (!writer->is_foreign)
        add_descriptions(writer, &entry, entries, arena);
    g_ptr_array_add(entries->cases, &entry);
    return writer_add(writer, *entries, error);
}

Results *writer_finish(ResultsWriter *writer, bool partial, GError **error)
{
    writer->record.seconds = (clock_ms() - writer->start_ms) / 1e3;
    writer->record.partial = partial;
    g_autofree char *text = json_encode(&RECORD_SCHEMA, &writer->record);
    g_autofree char *path = g_build_filename(writer->folder, RESULTS_FILE, NULL);
    if (!g_file_set_contents(path, text, -1, error))
        return NULL;
    if (!partial)
        journal_remove(writer->folder);

    // Reports come from what was stored, as they do when they are rebuilt.
    g_autoptr(Results) results = results_new();
    const Record *stored = record_decode(text, strlen(text), results->arena, error);
    if (!stored)
        return NULL;
    results_add_record(results, stored);
    results_finish(results);
    return report_write(results, writer->folder, error) ? g_steal_pointer(&results) : NULL;
}
