#include "bench/cli/session_command.h"

#include "bench/cases/case_filter.h"
#include "bench/cli/commands.h"
#include "bench/system/cpu_version.h"

#include <stdio.h>

bool session_command_parse(SessionCommand *command, Command kind, GOptionContext *context,
                           GStrv arguments, GError **error)
{
    Session *session = &command->session;
    const char *folder = NULL;
    DeviceFlags flags = {0};
    const Option options[] = {
        {"out", "DIR", "The folder to write (default: a new one under results/)", 'o',
         .value = &folder},
        {"resume", NULL, "Keep the cases that the folder has finished", .flag = &session->resume},
        {"dump", "DIR", "Write each case's arrays, shaders and passes", .value = &session->dump},
        {"tuning", "FILE", "Let `tuned` follow a file from `tune`", .value = &session->tuning_path},
        {0},
    };
    options_add(context, "Files:", options);
    selection_options(context, &command->selection);
    device_flags_add(context, &flags);
    if (!parse_arguments(context, arguments, NULL, error) ||
        !selection_read(&command->selection, error) ||
        !device_set_configure(&session->devices, flags, error) ||
        !cpu_version_compile(command->selection.kernel, error))
        return false;
    if (session->resume && !folder)
        return usage_error(error, "--resume needs -o with the folder of the run to carry on");
    if (session->tuning_path) {
        session->tuning = tuning_file_load(session->tuning_path, session->devices.arena, error);
        if (!session->tuning)
            return false;
    }
    session->writer = writer_new(kind, arguments + 1, folder, error);
    return session->writer && (!session->dump || make_writable_folder(session->dump, error));
}

void session_command_clear(SessionCommand *command)
{
    session_clear(&command->session);
    selection_clear(&command->selection);
}

static bool tuning_applies(const TuningFile *tuning, const GArray *cases)
{
    for (unsigned i = 0; i < cases->len; i++)
        if (tuning_file_entry(tuning, case_at(cases, i)))
            return true;
    return false;
}

bool session_command_open(SessionCommand *command, const GArray *cases, GError **error)
{
    Session *session = &command->session;
    if (session->tuning && !tuning_applies(session->tuning, cases))
        return refuse_unused("tuning",
                             "it is for `tuned` on the workloads and backends in its file", error);
    g_ptr_array_extend(session->writer->record.notes, command->selection.notes, NULL, NULL);
    catch_interrupts();
    return device_set_open(&session->devices, cases_backends(cases),
                           command->selection.backends != NULL, error);
}

void session_command_shard(SessionCommand *command, GArray *cases)
{
    ResultsWriter *writer = command->session.writer;
    Shard shard = selection_shard(&command->selection, cases);
    progress_announce(cases);
    if (shard.count > 1)
        g_ptr_array_add(writer->record.shards, arena_copy(writer->arena, &shard, sizeof shard));
}

int session_command_finish(SessionCommand *command, GError **error)
{
    Session *session = &command->session;
    session_stop_workers(session, &session->devices.pool);
    g_autoptr(Results) results = writer_finish(session->writer, interrupted(), error);
    if (!results)
        return EXIT_USAGE;
    print_summary(results, session->writer->folder);
    if (!interrupted())
        return judgement_status(results_judgement(results));
    g_autofree char *quoted = g_shell_quote(session->writer->folder);
    fprintf(stderr, "Interrupted. To carry on, repeat the command with: --resume -o %s\n", quoted);
    return SIGNAL_EXIT + interrupted();
}
