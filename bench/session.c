#include "bench/session.h"

#include "bench/commands/commands.h"
#include "bench/text_file.h"
#include "bench/tuning.h"
#include "bench/worker/dump.h"

#include <stdio.h>

bool session_parse(Session *session, GOptionContext *context, GStrv arguments, GError **error)
{
    const GOptionEntry entries[] = {
        {"out", 'o', 0, G_OPTION_ARG_FILENAME, &session->output,
         "The folder to write (default: a new one under results/)", "DIR"},
        {"resume", 0, 0, G_OPTION_ARG_NONE, &session->resume,
         "Keep the cases that the folder has finished", NULL},
        {"dump", 0, 0, G_OPTION_ARG_FILENAME, &session->dump,
         "Write each case's arrays, shaders and passes", "DIR"},
        {"tuning", 0, 0, G_OPTION_ARG_FILENAME, &session->tuning_path,
         "Let `tuned` follow a file from `tune`", "FILE"},
        G_OPTION_ENTRY_NULL,
    };
    g_option_context_add_main_entries(context, entries, NULL);
    g_option_context_add_group(context, selection_options(&session->selection));
    g_option_context_add_group(context, rig_options(&session->rig_options));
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

bool session_open(Session *session, const GArray *cases, GError **error)
{
    unsigned backends = cases_backends(cases);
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
            g_ptr_array_add(session->notes, g_strdup_printf("Nothing ran on %s: %s.", api_name(api),
                                                            rig->trouble[api]));
        const char *name = json_text_at(rig->devices[api], "name");
        const char *tuned_on = tuning_device(session->tuning, api);
        if (*name && *tuned_on && !g_str_equal(name, tuned_on))
            g_ptr_array_add(
                session->notes,
                g_strdup_printf("The tuning file was made on %s, not on %s.", tuned_on, name));
    }
    if (rig->devices[API_GLES] && rig->devices[API_VULKAN])
        json_object_set_new(json, "paired", json_boolean(rig->paired));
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
    if (!record_begin(session->record, session->resume, error))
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
    return true;
}

json_t *session_request(const Session *session, const Case *c)
{
    json_t *request = json_pack("{ss so so*}", "do", "begin", "case", case_to_json(c), "dump",
                                session->dump ? json_path(session->dump) : NULL);
    json_object_set(request, "tuning", tuning_for(session->tuning, c));
    return request;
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
    g_autofree char *options = case_options(c);
    g_autofree char *tuning =
        tuning_for(session->tuning, c) ? g_shell_quote(session->tuning_path) : NULL;
    g_autofree char *command = g_strconcat("gpgpu-bench ", session->command, " ", options,
                                           rig->flags, tuning ? " --tuning " : "", tuning, NULL);
    json_t *entry = case_describe(c);
    ApiId api = backend_api(c->backend);
    if (rig->devices[api])
        json_object_set_new(entry, "device", json_integer(rig_device_index(rig, api)));
    json_object_set_new(entry, "reproduce", json_text(command));
    json_object_update_new(entry, outcome);
    progress_count(&session->progress, c);
    return record_add(session->record, "cases", entry, error);
}

static bool anything_ran(const Record *record)
{
    const json_t *cases = json_object_get(record_json(record), "cases");
    for (size_t i = 0; i < json_array_size(cases); i++) {
        Status status = outcome_status(json_array_get(cases, i));
        if (status != STATUS_SKIPPED && status != STATUS_UNSUPPORTED)
            return true;
    }
    // A shard may rightly be empty.
    return json_array_size(cases) == 0;
}

void session_stop_workers(Session *session)
{
    progress_end(&session->progress);
    if (!crew_stop(&session->rig.crew)) {
        record_note(session->record, "A worker did not exit cleanly, which counts as a failure.");
        session->unclean = true;
    }
}

int session_finish(Session *session, bool failed, GError **error)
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
    if (failed || session->unclean || results_failure_count(results) > 0)
        return EXIT_FAILED;
    return anything_ran(session->record) ? EXIT_WELL : EXIT_NOTHING_RAN;
}
