#include "bench/record/session.h"

#include "bench/errors.h"
#include "bench/record/resume.h"
#include "reports/model/text.h"
#include "reports/regression/device_identity.h"

#include <math.h>
#include <stdio.h>

void session_clear(Session *session)
{
    writer_free(session->writer);
    device_set_clear(&session->devices);
    if (session->shader_cache)
        remove_tree(session->shader_cache);
    g_free(session->shader_cache);
}

static void note_other_device(ResultsWriter *writer, const DeviceRecord *own,
                              const DeviceRecord *tuned)
{
    g_autofree char *ours = device_identity(own->name);
    g_autofree char *theirs = device_identity(tuned->name);
    if (*tuned->name && !g_str_equal(ours, theirs))
        add_note(writer->record.notes, "The tuning file was made on %s, not on %s.", tuned->name,
                 own->name);
}

static void record_devices(Session *session)
{
    const DeviceSet *devices = &session->devices;
    ResultsWriter *writer = session->writer;
    for (ApiId api = 0; api < API_COUNT; api++) {
        const DeviceRecord *tuned = tuning_file_device(session->tuning, api);
        if (devices->by_api[api])
            g_ptr_array_add(writer->record.devices, devices->by_api[api]);
        if (devices->by_api[api] && tuned)
            note_other_device(writer, devices->by_api[api], tuned);
        if (devices->trouble[api])
            add_note(writer->record.notes, "Nothing ran on %s: %s.", api_names[api],
                     devices->trouble[api]);
    }
    device_set_note_claims(devices, writer->record.notes);
    writer->record.paired = devices->paired;
}

static void record_kernel(ResultsWriter *writer, const UserKernel *kernel)
{
    GString *text = g_string_new(NULL);
    for (unsigned i = 0; i < kernel->pass_count; i++) {
        if (kernel->pass_count > 1)
            g_string_append_printf(text, "%s// Pass %u\n", i ? "\n\n" : "", i + 1);
        g_string_append(text, kernel->passes[i].text);
    }
    Entries *entries = schema_new(&ENTRIES_SCHEMA, writer->arena);
    properties_add(entries->shaders, writer->arena,
                   (Property){.name = USER_SHADER,
                              .text = arena_take(writer->arena, g_string_free(text, false))});
    writer_merge(writer, entries);
}

static char *conditions_of(const Session *session, const Case *c, const char *id, Status status)
{
    Conditions conditions = {
        .validate = session->devices.flags.validate,
        .cache = session->cache,
        .tuning = tuning_file_entry(session->tuning, c),
        .environment = session->writer->record.origin.environment,
        .expectations =
            session->expectations ? session->expectations_of(session->expectations, id) : 0,
        .timeout_s = session->devices.pool.setup.timeout_s,
    };
    return conditions_hash(conditions, c, status);
}

typedef struct {
    const Session *session;
    GHashTable *cases; // by id
} Resumed;

static bool still_holds(const CaseRecord *entry, const void *data)
{
    const Resumed *resumed = data;
    const Case *c = g_hash_table_lookup(resumed->cases, entry->key.id);
    // An entry with no conditions stands for no case that ran, and is made afresh.
    if (!c)
        return *entry->conditions != '\0';
    // A resumed sweep has its time afresh.
    if (resumed->session->writer->record.command == COMMAND_RUN &&
        entry->outcome.status == STATUS_SKIPPED && isnan(entry->outcome.predicted_ms))
        return false;
    g_autofree char *now = conditions_of(resumed->session, c, entry->key.id, entry->outcome.status);
    return g_str_equal(entry->conditions, now);
}

static bool resume(Session *session, GArray *cases, GError **error)
{
    g_autoptr(GHashTable) by_id = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (unsigned i = 0; i < cases->len; i++)
        g_hash_table_insert(by_id, case_id(case_at(cases, i)), case_at(cases, i));
    if (!resume_record(session->writer, still_holds, &(Resumed){session, by_id}, error))
        return false;

    unsigned left = 0;
    for (unsigned i = 0; i < cases->len; i++) {
        g_autofree char *id = case_id(case_at(cases, i));
        if (!writer_find(session->writer, id))
            *case_at(cases, left++) = *case_at(cases, i);
    }
    fprintf(stderr, "Resuming: %u cases are done, and %u are left.\n", cases->len - left, left);
    g_array_set_size(cases, left);
    return true;
}

// A dump may be the only evidence of a failure, or hold a shader that its user has edited.
static bool move_dumps_aside(const char *folder, const GArray *cases, GError **error)
{
    g_autoptr(GPtrArray) files = g_ptr_array_new_null_terminated(1, g_free, true);
    for (unsigned i = 0; i < cases->len; i++) {
        g_autofree char *id = case_id(case_at(cases, i));
        g_autofree char *own = g_build_filename(folder, id, NULL);
        g_autoptr(GDir) listing = g_dir_open(own, 0, NULL);
        for (const char *name = NULL; listing && (name = g_dir_read_name(listing));) {
            // A folder here belongs to a case with a longer id.
            g_autofree char *path = g_build_filename(own, name, NULL);
            if (!g_file_test(path, G_FILE_TEST_IS_DIR))
                g_ptr_array_add(files, g_build_filename(id, name, NULL));
        }
    }
    return move_aside(folder, (const char *const *)files->pdata, error);
}

bool session_begin(Session *session, GArray *cases, GError **error)
{
    record_devices(session);
    if (cases->len > 0 && case_at(cases, 0)->kernel)
        record_kernel(session->writer, case_at(cases, 0)->problem.kernel);
    if ((session->resume && !resume(session, cases, error)) ||
        !writer_begin(session->writer, session->resume, error))
        return false;
    session->progress = progress_start(cases);
    return !session->dump || move_dumps_aside(session->dump, cases, error);
}

void session_fill_request(const Session *session, const Case *c, Request *request)
{
    request->dump = session->dump;
    request->tuning = tuning_file_entry(session->tuning, c);
}

// It carries the environment, since that can choose the driver.
static char *reproducing_command(const Session *session, const Case *c)
{
    const Record *record = &session->writer->record;
    const Properties *environment = record->origin.environment;
    GString *command = g_string_new(environment->len ? "env" : "");
    for (unsigned i = 0; i < environment->len; i++) {
        const Property *variable = environment->pdata[i];
        g_autofree char *setting = g_strconcat(variable->name, "=", variable->text, NULL);
        append_word(command, setting);
    }
    g_autofree char *options = case_options(c);
    text_list_add(command, " ", "gpgpu-bench %s %s", COMMAND_NAMES[record->command], options);
    device_set_append_flags(&session->devices, backend_api(c->backend), command);
    append_option(command, "--tuning",
                  tuning_file_entry(session->tuning, c) ? session->tuning_path : NULL);
    append_option(command, "--cache", session->cache);
    return g_string_free(command, false);
}

// A user's C is all that runs in the cpu's worker, and any other waits for it as the reference.
static const char *reason_of(const Case *c, const Outcome *outcome, Arena *arena)
{
    const char *path = c->kernel ? c->problem.kernel->cpu.path : NULL;
    bool timed_out = outcome->status == STATUS_TIMEOUT;
    if (path && c->backend == BACKEND_CPU && (timed_out || outcome->status == STATUS_CRASH))
        return arena_line(arena, arena_printf(arena, "%s: %s", path, outcome->reason));
    if (path && timed_out)
        return arena_line(arena, arena_printf(arena, "%s; that time includes the reference, %s",
                                              outcome->reason, path));
    return outcome->reason;
}

bool session_add(Session *session, const Case *c, const Outcome *outcome, Gate gate, GError **error)
{
    if (outcome->error_kind == ERROR_OF_OUTPUT)
        return usage_error(error, "%s", outcome->reason);
    g_autoptr(Arena) arena = arena_new();
    CaseRecord entry = {
        .key = case_key(c, arena),
        .device = record_device_index(&session->writer->record, backend_api(c->backend)),
        .reproduce = arena_take(arena, reproducing_command(session, c)),
        .gate = gate,
        .outcome = *outcome,
    };
    entry.outcome.reason = reason_of(c, outcome, arena);
    entry.conditions = arena_take(arena, conditions_of(session, c, entry.key.id, outcome->status));
    progress_count(&session->progress, c);
    return writer_add_case(session->writer, entry, error);
}

bool session_add_id(Session *session, const char *id, const Outcome *outcome, Gate gate,
                    GError **error)
{
    g_autoptr(Arena) arena = arena_new();
    CaseRecord entry = {.gate = gate, .outcome = *outcome};
    case_key_parse(id, arena, &entry.key);
    return writer_add_case(session->writer, entry, error);
}

void session_stop_workers(Session *session, WorkerPool *pool)
{
    progress_end(&session->progress);
    if (pool_stop(pool))
        return;
    add_note(session->writer->record.notes,
             "A worker did not exit cleanly, which counts as a failure.");
    session->writer->record.unclean = true;
}

void session_renew_workers(Session *session, bool cached)
{
    WorkerPool *pool = &session->devices.pool;
    session_stop_workers(session, pool);
    // The cache only saves time, so a machine with no temporary folder goes without.
    if (cached && !session->shader_cache)
        session->shader_cache = g_dir_make_tmp("gpgpu-bench-shaders-XXXXXX", NULL);
    for (ApiId api = 0; api < API_COUNT; api++)
        pool->setup.devices[api].shader_cache = cached ? session->shader_cache : NULL;
}
