#include "bench/record/results_writer.h"

#include "backends/source.h"
#include "bench/errors.h"
#include "bench/record/journal.h"
#include "bench/system/host.h"
#include "bench/system/output_folder.h"
#include "reports/load/record_file.h"
#include "reports/report.h"
#include "version.h"

#include <glib/gstdio.h>

static const char *const lists[] = {"cases", "ceilings", "sentinel", "probes", NULL};

struct ResultsWriter {
    json_t *json;
    json_t *by_id;
    char *folder;
    FolderClaim *claim;
    bool own_folder, foreign;
    Journal *journal;
    double start_ms;
};

json_t *record_origin(void)
{
    return json_pack("{s{ss ss} so so}", "tool", "version", GPGPU_BENCH_VERSION, "commit",
                     GPGPU_BENCH_COMMIT, "host", host_describe(), "environment",
                     host_environment());
}

ResultsWriter *record_new(const char *command, GStrv arguments, const char *folder, GError **error)
{
    g_autoptr(GDateTime) now = g_date_time_new_now_local();
    g_autoptr(ResultsWriter) record = g_new0(ResultsWriter, 1);
    record->start_ms = clock_ms();
    record->own_folder = !folder;
    record->folder = folder ? g_strdup(folder) : make_dated_folder("results", command);
    record->claim = claim_folder(record->folder, error);
    if (!record->claim)
        return NULL;

    g_autofree char *started = g_date_time_format(now, "%Y-%m-%dT%H:%M:%S%:z");
    record->by_id = json_object();
    record->json = json_pack("{si ss s[] ss s[] s[] s{} s{} s{}}", "format", RESULTS_FORMAT,
                             "command", command, "arguments", "started", started, "notes",
                             "devices", "variants", "shaders", "previews");
    json_object_update_new(record->json, record_origin());
    for (; *arguments; arguments++)
        json_array_append_new(json_object_get(record->json, "arguments"), json_text(*arguments));
    for (const char *const *list = lists; *list; list++)
        json_object_set_new(record->json, *list, json_array());
    return g_steal_pointer(&record);
}

void record_free(ResultsWriter *record)
{
    if (!record)
        return;
    journal_close(record->journal);
    release_folder(record->claim);
    // This removes only empty folders: those of a run that never began.
    if (record->own_folder && g_rmdir(record->folder) == 0)
        g_rmdir("results");
    json_decref(record->json);
    json_decref(record->by_id);
    g_free(record->folder);
    g_free(record);
}

const char *record_folder(const ResultsWriter *record)
{
    return record->folder;
}

json_t *record_json(const ResultsWriter *record)
{
    return record->json;
}

void record_set_origin(ResultsWriter *record, json_t *origin)
{
    json_object_update_existing(record->json, origin);
    record->foreign = true;
}

void record_note(ResultsWriter *record, const char *note)
{
    json_t *notes = json_object_get(record->json, "notes");
    g_autoptr(json_t) text = json_text(note);
    for (size_t i = 0; i < json_array_size(notes); i++)
        if (json_equal(json_array_get(notes, i), text))
            return;
    json_array_append(notes, text);
}

json_t *record_find(const ResultsWriter *record, const char *id)
{
    return json_object_get(record->by_id, id);
}

// Right outputs of one problem are alike, so each picture is kept once.
static void file_picture(json_t *previews, json_t *entry, const char *field)
{
    json_t *picture = json_object_get(entry, field);
    if (!json_is_object(picture))
        return;
    g_autofree char *text = json_dumps(picture, JSON_COMPACT);
    g_autofree char *key = g_compute_checksum_for_string(G_CHECKSUM_MD5, text, -1);
    if (!json_object_get(previews, key))
        json_object_set(previews, key, picture);
    json_object_set_new(entry, field, json_string(key));
}

static void file_sources(json_t *json, const json_t *entry)
{
    const Op *op = op_find(json_text_at(entry, "workload"), json_text_at(entry, "op"));
    const char *algorithm = json_text_at(entry, "algorithm");
    BackendId backend = 0;
    const Variant *variant =
        op && parse_name("backend", json_text_at(entry, "backend"), backend_names, &backend, NULL)
            ? variant_find(op, backend, algorithm)
            : NULL;
    if (!variant)
        return;
    g_autofree char *key = g_strjoin("/", op->workload, json_text_at(entry, "op"),
                                     backend_names[backend], algorithm, NULL);
    json_object_set_new(json_object_get(json, "variants"), key,
                        json_pack("{ss}", "description", variant->description));

    json_t *shaders = json_object_get(json, "shaders");
    const json_t *steps = json_object_get(entry, "steps");
    for (size_t i = 0; i < json_array_size(steps); i++) {
        const char *shader = json_text_at(json_array_get(steps, i), "shader");
        if (!*shader || json_object_get(shaders, shader))
            continue;
        g_autoptr(GPtrArray) files = source_files(shader);
        for (unsigned j = 0; j < files->len; j++)
            json_object_set_new(shaders, files->pdata[j],
                                json_string(source_text(files->pdata[j])));
    }
}

// A case that comes again brings one more round. If it has stopped passing, that is what stands.
static void add_case(ResultsWriter *record, json_t *entry)
{
    json_t *known = record_find(record, json_text_at(entry, "id"));
    json_t *rounds = json_object_get(entry, "rounds");
    if (!known) {
        json_array_append(json_object_get(record->json, "cases"), entry);
        json_object_set(record->by_id, json_text_at(entry, "id"), entry);
    } else if (rounds) {
        json_array_extend(json_object_get(known, "rounds"), rounds);
    } else {
        json_object_clear(known);
        json_object_update(known, entry);
    }
}

// A patch has the same shape as a record, and holds what is new.
static void apply(ResultsWriter *record, json_t *patch)
{
    static const char *const maps[] = {"previews", "variants", "shaders", NULL};
    for (const char *const *map = maps; *map; map++)
        json_object_update(json_object_get(record->json, *map), json_object_get(patch, *map));
    for (const char *const *list = lists; *list; list++)
        if (!g_str_equal(*list, "cases"))
            json_array_extend(json_object_get(record->json, *list), json_object_get(patch, *list));
    const json_t *cases = json_object_get(patch, "cases");
    for (size_t i = 0; i < json_array_size(cases); i++)
        add_case(record, json_array_get(cases, i));
}

static void drop_known(json_t *fresh, const json_t *known)
{
    const char *key = NULL;
    json_t *value = NULL;
    void *next = NULL;
    json_object_foreach_safe(fresh, next, key, value)
    {
        if (json_object_get(known, key))
            json_object_del(fresh, key);
    }
}

bool record_add(ResultsWriter *record, const char *list, json_t *entry, GError **error)
{
    g_autoptr(json_t) patch =
        json_pack("{s[o] s{} s{} s{}}", list, entry, "previews", "variants", "shaders");
    file_picture(json_object_get(patch, "previews"), entry, "preview");
    file_picture(json_object_get(patch, "previews"), entry, "difference");
    if (!record->foreign)
        file_sources(patch, entry);
    drop_known(json_object_get(patch, "previews"), json_object_get(record->json, "previews"));
    drop_known(json_object_get(patch, "variants"), json_object_get(record->json, "variants"));
    drop_known(json_object_get(patch, "shaders"), json_object_get(record->json, "shaders"));
    apply(record, patch);
    return journal_append(record->journal, patch, error);
}

static void drop_outdated(ResultsWriter *record, const Resumption *resumption)
{
    json_t *cases = json_object_get(record->json, "cases");
    for (size_t i = json_array_size(cases); i-- > 0;) {
        const json_t *entry = json_array_get(cases, i);
        if (!resumption->still_holds(entry, resumption->data)) {
            json_object_del(record->by_id, json_text_at(entry, "id"));
            json_array_remove(cases, i);
        }
    }
    // What was measured beside the cases goes with the last of them.
    for (const char *const *list = lists; *list && json_array_size(cases) == 0; list++)
        json_array_clear(json_object_get(record->json, *list));
    if (json_array_size(cases) == 0)
        json_object_del(record->json, "unclean");
}

static Results *results_from_json(json_t *json, GError **error)
{
    g_autoptr(Results) results = results_new();
    g_autofree char *text = json_dumps(json, 0);
    const Record *decoded = record_decode(text, strlen(text), results->arena, error);
    if (!decoded)
        return NULL;
    results_add_record(results, decoded);
    results_finish(results);
    return g_steal_pointer(&results);
}

static bool take_over(ResultsWriter *record, const Resumption *resumption, GError **error)
{
    g_autoptr(json_t) patches = journal_read(record->folder, error);
    if (!patches)
        return false;
    const json_t *earlier = json_array_get(patches, 0);
    static const char *const same[] = {"format", "command", "tool", "devices", NULL};
    for (const char *const *field = same; earlier && *field; field++)
        if (!json_equal(json_object_get(earlier, *field), json_object_get(record->json, *field)))
            return usage_error(error,
                               "cannot resume %s: it differs from this run in its %s; repeat its "
                               "options, or choose another folder",
                               record->folder, *field);
    for (size_t i = 0; i < json_array_size(patches); i++)
        apply(record, json_array_get(patches, i));
    json_object_set(record->json, "unclean", json_object_get(earlier, "unclean"));
    // Damage that showed only at the end would cost the run, and the results that it replaces.
    g_autoptr(Results) readable = results_from_json(record->json, error);
    if (!readable)
        g_prefix_error(error, "cannot resume %s: ", record->folder);
    drop_outdated(record, resumption);
    return readable != NULL;
}

bool record_begin(ResultsWriter *record, const Resumption *resumption, GError **error)
{
    static const char *const files[] = {JOURNAL_FILE, RESULTS_FILE, REPORT_FILES, NULL};
    if (resumption ? !take_over(record, resumption, error)
                   : !move_aside(record->folder, files, error))
        return false;
    record->journal = journal_open(record->folder, record->json, error);
    // What a resumed run carries on from stays in place until the new journal has it.
    return record->journal && move_aside(record->folder, files + 1, error);
}

Results *record_finish(ResultsWriter *record, bool partial, GError **error)
{
    json_object_update_new(
        record->json,
        json_pack("{sf sb}", "seconds", (clock_ms() - record->start_ms) / 1e3, "partial", partial));
    g_autofree char *text = json_dumps(record->json, JSON_COMPACT);
    g_autofree char *path = g_build_filename(record->folder, RESULTS_FILE, NULL);
    if (!g_file_set_contents(path, text, -1, error))
        return NULL;
    if (!partial)
        journal_remove(record->folder);

    g_autoptr(Results) results = results_from_json(record->json, error);
    return results && report_write(results, record->folder, error) ? g_steal_pointer(&results)
                                                                   : NULL;
}
