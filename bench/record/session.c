#include "bench/record/session.h"

#include "bench/cases/tuning.h"
#include "bench/cli/commands.h"
#include "bench/execute/dump.h"
#include "bench/record/resume.h"
#include "bench/system/output_folder.h"
#include "reports/model/text.h"
#include "reports/regression/device_identity.h"

#include <stdio.h>

bool session_parse(Session *session, GOptionContext *context, GStrv arguments, GError **error)
{
    const Option options[] = {
        {"out", "DIR", "The folder to write (default: a new one under results/)", 'o',
         .value = &session->output},
        {"resume", NULL, "Keep the cases that the folder has finished", .flag = &session->resume},
        {"dump", "DIR", "Write each case's arrays, shaders and passes", .value = &session->dump},
        {"tuning", "FILE", "Let `tuned` follow a file from `tune`", .value = &session->tuning_path},
        {0},
    };
    options_add(context, "Files:", options);
    selection_options(context, &session->selection);
    rig_options(context, &session->rig_options);
    session->notes = g_ptr_array_new_with_free_func(g_free);
    if (!parse_arguments(context, arguments, NULL, error) ||
        !selection_validate(&session->selection, error) ||
        !rig_configure(&session->rig, &session->rig_options, error))
        return false;
    if (session->resume && !session->output)
        return usage_error(error, "--resume needs -o with the folder of the run to carry on");
    if (session->tuning_path) {
        session->tuning = tuning_load(session->tuning_path, error);
        if (!session->tuning)
            return false;
    }
    session->record = record_new(session->command, arguments + 1, session->output, error);
    return session->record && (!session->dump || make_writable_folder(session->dump, error));
}

void session_clear(Session *session)
{
    rig_clear(&session->rig);
    selection_clear(&session->selection);
    rig_options_clear(&session->rig_options);
    record_free(session->record);
    json_decref(session->tuning);
    if (session->notes)
        g_ptr_array_unref(session->notes);
    g_free(session->output);
    g_free(session->dump);
    g_free(session->tuning_path);
}

static bool tuning_applies(const Session *session, const GArray *cases)
{
    for (unsigned i = 0; i < cases->len; i++)
        if (tuning_for(session->tuning, &g_array_index(cases, Case, i)))
            return true;
    return false;
}

bool session_open(Session *session, const GArray *cases, GError **error)
{
    if (session->tuning && !tuning_applies(session, cases))
        return refuse_unused("tuning",
                             "it is for `tuned` on the workloads and backends in its file", error);
    unsigned backends = cases_backends(cases);
    selection_note_unused(&session->selection, cases, session->notes);
    catch_interrupts();
    return rig_open(&session->rig, &session->rig_options, backends,
                    session->selection.backends ? backends : 0, error);
}

static void record_devices(Session *session)
{
    const Rig *rig = &session->rig;
    json_t *json = record_json(session->record);
    for (ApiId api = 0; api < API_COUNT; api++) {
        if (rig->devices[api])
            json_array_append(json_object_get(json, "devices"), rig->devices[api]);
        if (rig->trouble[api])
            g_ptr_array_add(session->notes, g_strdup_printf("Nothing ran on %s: %s.",
                                                            api_names[api], rig->trouble[api]));
        const char *name = json_text_at(rig->devices[api], "name");
        const char *tuned_on = tuning_device(session->tuning, api);
        g_autofree char *ours = device_identity(name);
        g_autofree char *theirs = device_identity(tuned_on);
        if (*name && *tuned_on && !g_str_equal(ours, theirs))
            g_ptr_array_add(
                session->notes,
                g_strdup_printf("The tuning file was made on %s, not on %s.", tuned_on, name));
    }
    if (rig->devices[API_GLES] && rig->devices[API_VULKAN])
        json_object_set_new(json, "paired", json_boolean(rig->paired));
}

void session_shard(Session *session, GArray *cases)
{
    Shard shard = selection_shard(&session->selection, cases);
    progress_announce(cases);
    if (shard.count > 1)
        json_object_set_new(record_json(session->record), "shards",
                            json_pack("[{si si ss}]", "index", shard.index, "count", shard.count,
                                      "selection", shard.selection));
}

// A dump may be the only evidence of a failure, or hold a shader that its user has edited.
static bool move_dumps_aside(const char *folder, const GArray *cases, GError **error)
{
    g_autoptr(GPtrArray) files = g_ptr_array_new_null_terminated(1, g_free, true);
    for (unsigned i = 0; i < cases->len; i++) {
        g_autofree char *id = case_id(&g_array_index(cases, Case, i));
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
    const UserKernel *kernel = cases->len ? g_array_index(cases, Case, 0).problem.kernel : NULL;
    if (kernel)
        json_object_set_new(json_object_get(record_json(session->record), "shaders"), USER_SHADER,
                            json_text(kernel->text));
    for (unsigned i = 0; i < session->notes->len; i++)
        record_note(session->record, session->notes->pdata[i]);
    g_auto(ResumedCases) resumed = resumed_cases(session, cases);
    Resumption resumption = {.still_holds = entry_still_holds, .data = &resumed};
    if (!record_begin(session->record, session->resume ? &resumption : NULL, error))
        return false;

    unsigned kept = 0;
    for (unsigned i = 0; i < cases->len; i++) {
        g_autofree char *id = case_id(&g_array_index(cases, Case, i));
        if (!record_find(session->record, id))
            g_array_index(cases, Case, kept++) = g_array_index(cases, Case, i);
    }
    if (session->resume)
        fprintf(stderr, "Resuming: %u cases are done, and %u are left.\n", cases->len - kept, kept);
    g_array_set_size(cases, kept);
    session->progress = progress_start(cases);
    return !session->dump || move_dumps_aside(session->dump, cases, error);
}

json_t *session_request(const Session *session, const Case *c)
{
    json_t *request = json_pack("{ss so so*}", "do", "begin", "case", case_to_json(c), "dump",
                                session->dump ? json_path(session->dump) : NULL);
    json_object_set(request, "tuning", tuning_for(session->tuning, c));
    return request;
}

// It carries the environment, since that can choose the driver.
static char *reproducing_command(const Session *session, const Case *c)
{
    GString *command = g_string_new(NULL);
    const char *name = NULL;
    json_t *value = NULL;
    json_object_foreach(json_object_get(record_json(session->record), "environment"), name, value) {
        g_autofree char *setting = g_strconcat(name, "=", json_string_value(value), NULL);
        g_string_append(command, command->len ? "" : "env");
        append_word(command, setting);
    }
    g_autofree char *options = case_options(c);
    text_list_add(command, " ", "gpgpu-bench %s %s%s", session->command, options,
                  session->rig.flags[backend_api(c->backend)]);
    append_option(command, "--tuning",
                  tuning_for(session->tuning, c) ? session->tuning_path : NULL);
    append_option(command, "--cache", session->cache);
    return g_string_free(command, false);
}

bool session_add(Session *session, const Case *c, json_t *outcome, GError **error)
{
    const char *dump_failure = strstr(json_text_at(outcome, "reason"), DUMP_FAILURE);
    if (dump_failure) {
        usage_error(error, "%s", dump_failure);
        json_decref(outcome);
        return false;
    }
    const Rig *rig = &session->rig;
    g_autofree char *command = reproducing_command(session, c);
    g_autofree char *conditions = case_conditions(session, c, outcome_status(outcome));
    json_t *entry = case_describe(c);
    ApiId api = backend_api(c->backend);
    if (rig->devices[api])
        json_object_set_new(entry, "device", json_integer(rig_device_index(rig, api)));
    json_object_set_new(entry, "reproduce", json_text(command));
    json_object_set_new(entry, "conditions", json_string(conditions));
    json_object_update_new(entry, outcome);
    progress_count(&session->progress, c);
    return record_add(session->record, "cases", entry, error);
}

void session_mark_unclean(Session *session)
{
    session->unclean = true;
    record_note(session->record, "A worker did not exit cleanly, which counts as a failure.");
    json_object_set_new(record_json(session->record), "unclean", json_true());
}

void session_stop_workers(Session *session)
{
    progress_end(&session->progress);
    if (!crew_stop(&session->rig.crew))
        session_mark_unclean(session);
}

int session_finish(Session *session, GError **error)
{
    session_stop_workers(session);
    g_autoptr(Results) results = record_finish(session->record, interrupted(), error);
    if (!results)
        return EXIT_USAGE;
    const char *folder = record_folder(session->record);
    print_summary(results, folder);
    if (interrupted()) {
        g_autofree char *quoted = g_shell_quote(folder);
        fprintf(stderr, "Interrupted. To carry on, repeat the command with: --resume -o %s\n",
                quoted);
        return SIGNAL_EXIT + interrupted();
    }
    return gate_status(results);
}
