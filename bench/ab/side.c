#include "bench/ab/side.h"

#include "bench/errors.h"

#define IDENTIFY_TIMEOUT_S 20.0

static bool identify(Side *side, GError **error)
{
    g_autoptr(Child) worker = worker_start(side->command, error);
    if (!worker)
        return false;
    DeviceSet *devices = &side->session.devices;
    worker_send(worker, (Request){.kind = REQUEST_IDENTIFY},
                MIN(IDENTIFY_TIMEOUT_S, devices->pool.setup.timeout_s));
    Reply reply = worker_receive(worker, devices->arena);
    side->origin = reply.origin;
    return *side->origin.tool.version ||
           usage_error(error, "it does not start a gpgpu-bench that this one can drive: %s",
                       reply.failed ? reply.outcome->reason : "it gave no version");
}

bool side_configure(Side *side, DeviceFlags flags, GError **error)
{
    if (!device_set_configure(&side->session.devices, flags, error))
        return false;
    if (g_shell_parse_argv(side->command_line, NULL, &side->command, error) &&
        identify(side, error)) {
        side->session.devices.pool.setup.command = side->command;
        return true;
    }
    g_prefix_error(error, "--%s '%s': ", side->name, side->command_line);
    return false;
}

bool side_open(Side *side, unsigned backends, bool are_named, GError **error)
{
    session_renew_workers(&side->session, true);
    if (device_set_open(&side->session.devices, backends, are_named, error))
        return true;
    g_prefix_error(error, "--%s: ", side->name);
    return false;
}

bool side_begin(Side *side, GStrv arguments, const char *folder, GArray *cases, GError **error)
{
    g_autofree char *own_folder = g_build_filename(folder, side->name, NULL);
    ResultsWriter *writer = side->session.writer =
        writer_new(COMMAND_RUN, arguments, own_folder, error);
    if (!writer)
        return false;
    writer->record.origin = side->origin;
    writer->is_foreign = true;
    return session_begin(&side->session, cases, error);
}

void side_clear(Side *side)
{
    session_clear(&side->session);
    g_strfreev(side->command);
}

GStrv side_list(const Side *side, GStrv options)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_addv(builder, (const char **)side->command);
    g_strv_builder_add(builder, "list");
    g_strv_builder_addv(builder, (const char **)options);
    g_auto(GStrv) words = g_strv_builder_end(builder);
    g_autofree char *ids = NULL;
    g_spawn_sync(NULL, words, NULL, G_SPAWN_SEARCH_PATH | G_SPAWN_STDERR_TO_DEV_NULL, NULL, NULL,
                 &ids, NULL, NULL, NULL);
    return g_strsplit(ids ? g_strchomp(ids) : "", "\n", -1);
}
