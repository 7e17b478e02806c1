#include "bench/check/probe_records.h"

static bool has_probes(const Record *record, BackendId backend)
{
    for (unsigned i = 0; i < record->entries.probes->len; i++)
        if (((const ProbeRecord *)record->entries.probes->pdata[i])->backend == backend)
            return true;
    return false;
}

bool record_probes(Session *session, const Expectations *expectations, BackendId backend,
                   GError **error)
{
    g_autoptr(Arena) arena = arena_new();
    const Record *record = &session->writer->record;
    WorkerPool *pool = &session->devices.pool;
    ApiId api = backend_api(backend);
    const char *id = arena_printf(arena, "probes/all/%s/textbook/u32/1", backend_names[backend]);
    if (!session->devices.by_api[api] || has_probes(record, backend) ||
        expectations_skips(expectations, id))
        return true;

    pool_send(pool, api, (Request){.kind = REQUEST_PROBE, .backend = backend},
              pool->setup.timeout_s, arena);
    Reply reply = pool_receive(pool, api, arena);
    if (reply.failed)
        return interrupted() ||
               session_add_id(session, id, reply.outcome,
                              expectations_judge(expectations, id, reply.outcome->status), error);
    for (unsigned i = 0; i < reply.probes->len; i++)
        ((ProbeRecord *)reply.probes->pdata[i])->device = record_device_index(record, api);
    return writer_add(session->writer, (Entries){.probes = reply.probes}, error);
}

bool record_claims(Session *session, const Expectations *expectations, GError **error)
{
    g_autoptr(Arena) arena = arena_new();
    const GPtrArray *claims = session->devices.claims;
    for (unsigned i = 0; i < claims->len; i++) {
        const ProbeRecord *claim = claims->pdata[i];
        const char *id = arena_printf(arena, "claims/%s/%s/textbook/u32/1", claim->name,
                                      backend_names[claim->backend]);
        Status status = *claim->answer ? STATUS_FAIL : STATUS_PASS;
        if ((status == STATUS_FAIL || expectations_name(expectations, id)) &&
            !session_add_id(session, id, outcome_new(status, claim->answer, arena),
                            expectations_judge(expectations, id, status), error))
            return false;
    }
    return true;
}
