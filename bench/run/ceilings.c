#include "bench/run/ceilings.h"

enum { SENTINEL_ELEMENTS = 1 << 18, SENTINEL_PAUSE_MS = 1500, COPIED_BYTES = 2 * sizeof(uint32_t) };

#define BUDGET_SHARE 0.25

void yardsticks_init(Yardsticks *yardsticks, Session *session, double budget_ms, bool cold)
{
    *yardsticks = (Yardsticks){
        .session = session,
        .budget_ms = BUDGET_SHARE * budget_ms,
        .cold = cold,
        .measured = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        .waiting = json_array(),
        .sentinel_backend = session->rig.devices[API_VULKAN] ? BACKEND_VULKAN : BACKEND_FRAGMENT,
        .start_ms = clock_ms(),
    };
}

void yardsticks_clear(Yardsticks *yardsticks)
{
    g_clear_pointer(&yardsticks->measured, g_hash_table_unref);
    json_decref(yardsticks->waiting);
}

static Case copy_case(BackendId backend, const char *variant, size_t n)
{
    return (Case){&map_copy_op, backend,     variant, {MAP_COPY, TYPE_U32, MIN(n, MAX_ELEMENTS)},
                  DIST_RAMP,    DEFAULT_SEED};
}

// `kind` is NULL for the sentinel, which alone is measured more than once.
static void enter(Yardsticks *yardsticks, Case c, const char *kind, GArray *entrants)
{
    const Rig *rig = &yardsticks->session->rig;
    ApiId api = backend_api(c.backend);
    g_autofree char *id = case_id(&c);
    if (!rig->devices[api] ||
        (kind && !g_hash_table_add(yardsticks->measured, g_strconcat(kind, id, NULL))))
        return;

    Entrant entrant = {api, session_request(yardsticks->session, &c)};
    json_object_del(entrant.request, "dump");
    json_object_set_new(entrant.request, "timing",
                        json_pack("{sf sf sb sb}", "budget_ms", yardsticks->budget_ms,
                                  "patience_ms", 1e3 * rig->timeout_s / 4, "cold", yardsticks->cold,
                                  "dispatch_only", true));
    g_array_append_val(entrants, entrant);

    json_t *entry = json_pack("{sI ss}", "device", rig_device_index(rig, api), "backend",
                              backend_names[c.backend]);
    if (kind)
        json_object_update_new(entry, json_pack("{ss ss sI}", "kind", kind, "method",
                                                g_str_equal(c.variant, "api") ? "api" : "kernel",
                                                "bytes", (json_int_t)case_bytes(&c)));
    json_array_append_new(yardsticks->waiting, entry);
}

void yardsticks_enter(Yardsticks *yardsticks, const Case *rivals, unsigned count, GArray *entrants)
{
    // Where each API's own copy runs, and where our fastest does.
    static const BackendId copiers[API_COUNT][2] = {
        [API_GLES] = {BACKEND_FEEDBACK, BACKEND_FRAGMENT},
        [API_VULKAN] = {BACKEND_VULKAN, BACKEND_VULKAN},
        [API_CPU] = {BACKEND_CPU, BACKEND_CPU},
    };
    size_t n = div_up(case_bytes(rivals), COPIED_BYTES);
    for (unsigned i = 0; i < count; i++) {
        const BackendId *copier = copiers[backend_api(rivals[i].backend)];
        enter(yardsticks, copy_case(copier[0], "api", n), "copy", entrants);
        enter(yardsticks, copy_case(copier[1], "tuned", n), "copy", entrants);
        if (rivals[i].backend == BACKEND_GLES_COMPUTE)
            enter(yardsticks, copy_case(BACKEND_GLES_COMPUTE, "tuned", n), "copy", entrants);
    }
    for (unsigned i = 0; i < count; i++)
        if (rivals[i].backend != BACKEND_CPU)
            enter(yardsticks, copy_case(rivals[i].backend, "textbook", 1), "launch", entrants);
    if (clock_ms() >= yardsticks->sentinel_due_ms) {
        yardsticks->sentinel_due_ms = clock_ms() + SENTINEL_PAUSE_MS;
        enter(yardsticks, copy_case(yardsticks->sentinel_backend, "tuned", SENTINEL_ELEMENTS), NULL,
              entrants);
    }
}

static void note_failure(const Yardsticks *yardsticks, const json_t *entry, const json_t *outcome)
{
    if (!outcome || !status_is_failure(outcome_status(outcome)))
        return;
    g_autofree char *note =
        g_strdup_printf("A copy on %s that other times are set against ended as `%s`, so some "
                        "ceilings are missing. `gpgpu-bench check --op copy` shows why.",
                        json_text_at(entry, "backend"), json_text_at(outcome, "status"));
    record_note(yardsticks->session->record, note);
}

bool yardsticks_record(Yardsticks *yardsticks, const GArray *entrants, unsigned first,
                       GError **error)
{
    g_autoptr(json_t) entries = g_steal_pointer(&yardsticks->waiting);
    yardsticks->waiting = json_array();
    for (unsigned i = first; i < entrants->len; i++) {
        const json_t *outcome = g_array_index(entrants, Entrant, i).outcome;
        json_t *rounds = json_object_get(outcome, "rounds");
        if (!rounds) {
            note_failure(yardsticks, json_array_get(entries, i - first), outcome);
            continue;
        }
        json_t *entry = json_incref(json_array_get(entries, i - first));
        bool ceiling = json_object_get(entry, "kind");
        if (ceiling)
            json_object_set(entry, "rounds", rounds);
        else
            json_object_update_new(
                entry, json_pack("{sf sf}", "at_seconds", (clock_ms() - yardsticks->start_ms) / 1e3,
                                 "dispatch_ms", outcome_dispatch(outcome).median));
        if (!record_add(yardsticks->session->record, ceiling ? "ceilings" : "sentinel", entry,
                        error))
            return false;
    }
    return true;
}
