#include "bench/run/ceilings.h"

#include "bench/errors.h"

enum { SENTINEL_ELEMENTS = 1 << 18, SENTINEL_PAUSE_MS = 1500, COPIED_BYTES = 2 * sizeof(uint32_t) };

#define BUDGET_SHARE 0.25

typedef struct {
    const TimedCase *timed;
    CeilingKind kind;
    bool is_sentinel; // which alone is measured more than once
} Pending;

Ceilings ceilings_new(Session *session, const TimingRules *timing)
{
    return (Ceilings){
        .session = session,
        .timing = timing,
        .measured = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        .pending = g_array_new(false, false, sizeof(Pending)),
        .start_ms = clock_ms(),
    };
}

void ceilings_clear(Ceilings *ceilings)
{
    g_hash_table_unref(ceilings->measured);
    g_array_unref(ceilings->pending);
}

static void add(Ceilings *ceilings, Batch *batch, Case c, Pending pending)
{
    if (!ceilings->session->devices.by_api[backend_api(c.backend)] ||
        (!pending.is_sentinel && !g_hash_table_add(ceilings->measured, case_id(&c))))
        return;
    TimingRules timing = ceilings->timing[backend_api(c.backend)];
    timing.budget_ms *= BUDGET_SHARE;
    timing.dispatch_only = true;
    pending.timed = batch_add(batch, &ceilings->session->devices.pool, &c, &timing);
    g_array_append_val(ceilings->pending, pending);
}

static void add_sentinel(Ceilings *ceilings, Batch *batch)
{
    ApiId api = GPU_API_COUNT - 1;
    while (api > 0 && !ceilings->session->devices.by_api[api])
        api--;
    add(ceilings, batch, copy_case(copy_backend(api, "tuned"), "tuned", SENTINEL_ELEMENTS),
        (Pending){.is_sentinel = true});
    ceilings->sentinel_due_ms = clock_ms() + SENTINEL_PAUSE_MS;
}

void ceilings_add(Ceilings *ceilings, Batch *batch)
{
    const Pending copy = {.kind = CEILING_COPY};
    unsigned count = batch->cases->len;
    size_t n = (size_t)((case_bytes(&batch_at(batch, 0)->c) + COPIED_BYTES - 1) / COPIED_BYTES);
    for (unsigned i = 0; i < count; i++) {
        BackendId backend = batch_at(batch, i)->c.backend;
        ApiId api = backend_api(backend);
        add(ceilings, batch, copy_case(copy_backend(api, "api"), "api", n), copy);
        add(ceilings, batch, copy_case(copy_backend(api, "tuned"), "tuned", n), copy);
        if (backend_table[backend].runs_compute)
            add(ceilings, batch, copy_case(backend, "tuned", n), copy);
    }
    for (unsigned i = 0; i < count; i++) {
        BackendId backend = batch_at(batch, i)->c.backend;
        if (backend != BACKEND_CPU)
            add(ceilings, batch, copy_case(backend, "textbook", 1),
                (Pending){.kind = CEILING_LAUNCH});
    }
    if (clock_ms() >= ceilings->sentinel_due_ms)
        add_sentinel(ceilings, batch);
}

static void add_entry(const Ceilings *ceilings, Pending pending, Entries *entries, Arena *arena)
{
    const Case *c = &pending.timed->c;
    const Outcome *outcome = pending.timed->outcome;
    Optional device =
        record_device_index(&ceilings->session->writer->record, backend_api(c->backend));
    if (pending.is_sentinel) {
        SentinelRecord entry = {
            .device = device,
            .backend = c->backend,
            .at_seconds = (clock_ms() - ceilings->start_ms) / 1e3,
            .dispatch_ms = one_number(outcome_dispatch_ms(outcome), arena),
        };
        g_ptr_array_add(entries->sentinel, arena_copy(arena, &entry, sizeof entry));
        return;
    }
    CeilingRecord entry = {
        .device = device,
        .backend = c->backend,
        .kind = pending.kind,
        .method = g_str_equal(c->variant, "api") ? "api" : "kernel",
        .bytes = (double)case_bytes(c),
        .rounds = outcome->rounds,
    };
    g_ptr_array_add(entries->ceilings, arena_copy(arena, &entry, sizeof entry));
}

bool ceilings_record(Ceilings *ceilings, Batch *batch, GError **error)
{
    ResultsWriter *writer = ceilings->session->writer;
    Entries *entries = schema_new(&ENTRIES_SCHEMA, batch->arena);
    for (unsigned i = 0; i < ceilings->pending->len; i++) {
        Pending pending = g_array_index(ceilings->pending, Pending, i);
        const Outcome *outcome = pending.timed->outcome;
        if (outcome && outcome->rounds->len > 0)
            add_entry(ceilings, pending, entries, batch->arena);
        else if (outcome && status_is_failure(outcome->status))
            add_note(writer->record.notes,
                     "A copy on %s that other times are set against ended as `%s`, so some "
                     "ceilings are missing. `gpgpu-bench check --op copy` shows why.",
                     backend_names[pending.timed->c.backend], STATUS_NAMES[outcome->status]);
    }
    g_array_set_size(ceilings->pending, 0);
    return writer_add(writer, *entries, error);
}
