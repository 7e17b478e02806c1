#include "bench/process/worker_process.h"

#include "reports/json/json.h"

enum { MAX_GATHERED_LOG = 4096 };

Child *worker_start(GStrv command, GError **error)
{
    return child_start(command, "worker", error);
}

void worker_send(Child *worker, Request request, double timeout_s)
{
    request.protocol = WORKER_PROTOCOL;
    g_autofree char *line = json_encode(&REQUEST_SCHEMA, &request);
    child_send(worker, line, timeout_s);
}

Reply failed_reply(Status status, const char *reason, Arena *arena)
{
    Reply reply;
    schema_init(&REPLY_SCHEMA, &reply, arena);
    reply.outcome = outcome_new(status, reason, arena);
    reply.failed = true;
    reply.log = "";
    return reply;
}

static Reply read_reply(Child *worker, Arena *arena)
{
    ChildAnswer answer = child_receive(worker);
    g_autofree char *line = answer.line;
    if (child_is_awaited(worker))
        return failed_reply(STATUS_ERROR, "interrupted", arena);
    if (answer.timed_out)
        return failed_reply(
            STATUS_TIMEOUT,
            arena_printf(arena, "no answer in %.3g s; --timeout allows more", answer.timeout_s),
            arena);

    Reply reply;
    g_autoptr(GError) error = NULL;
    if (line && json_decode(&REPLY_SCHEMA, line, strlen(line), arena, &reply, &error))
        return *reply.error ? failed_reply(STATUS_ERROR, reply.error, arena) : reply;
    if (error && error->code == JSON_ERROR_FIELD)
        return failed_reply(
            STATUS_ERROR, arena_printf(arena, "in the worker's reply, %s", error->message), arena);
    g_autofree char *end = child_describe_end(worker);
    return failed_reply(STATUS_CRASH, end, arena);
}

Reply worker_receive(Child *worker, Arena *arena)
{
    Reply reply = read_reply(worker, arena);
    reply.log = arena_take(arena, child_take_log(worker));
    if (reply.outcome)
        reply.outcome->log = reply.log;
    return reply;
}

void gather_log(const char **log, const Reply *reply, Arena *arena)
{
    if (!*log)
        *log = reply->log;
    else if (*reply->log && !strstr(*log, reply->log) && strlen(*log) < MAX_GATHERED_LOG)
        *log = arena_take(arena, g_strconcat(*log, **log ? "\n" : "", reply->log, NULL));
    if (reply->outcome)
        reply->outcome->log = *log;
}
