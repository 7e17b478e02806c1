#include "bench/process/interleaved_timing.h"

#include "bench/process/outcomes.h"

enum { HELD_BYTES = 160 << 20 };

static void entrant_clear(void *entrant)
{
    json_decref(((Entrant *)entrant)->request);
    json_decref(((Entrant *)entrant)->outcome);
}

GArray *entrants_new(void)
{
    GArray *entrants = g_array_new(false, false, sizeof(Entrant));
    g_array_set_clear_func(entrants, entrant_clear);
    return entrants;
}

// An entrant whose worker was lost through another's fault has to begin again.
static bool is_open(const Rig *rig, const Entrant *entrant)
{
    return entrant->begun && !entrant->outcome &&
           entrant->generation == rig->crew.generations[entrant->api];
}

// Takes `request`. Returns the reply, or NULL once the entrant has its outcome.
static json_t *ask(Rig *rig, GArray *entrants, unsigned index, json_t *request)
{
    Entrant *entrant = &g_array_index(entrants, Entrant, index);
    json_object_set_new(request, "handle", json_sprintf("%u", index));
    g_auto(Answer) answer = {0};
    Link *link = crew_link(rig, &rig->crew, entrant->api, &answer);
    double start = clock_ms();
    if (link) {
        link_send(link, request, MAX(rig->timeout_s - entrant->seconds, 0.001));
        answer = crew_receive(&rig->crew, entrant->api);
    } else {
        json_decref(request);
    }
    entrant->seconds += (clock_ms() - start) / 1e3;
    if (answer.reply && !json_object_get(answer.reply, "outcome"))
        return json_incref(answer.reply);
    if (answer.reply || !interrupted()) {
        entrant->outcome = answer_outcome(&answer);
        json_object_set_new(entrant->outcome, "seconds", json_real(entrant->seconds));
    }
    return NULL;
}

static bool take_turns(Rig *rig, GArray *entrants)
{
    bool more = false;
    for (unsigned i = 0; i < entrants->len && !interrupted(); i++) {
        Entrant *entrant = &g_array_index(entrants, Entrant, i);
        if (is_open(rig, entrant) && entrant->wants_more) {
            g_autoptr(json_t) reply = ask(rig, entrants, i, json_pack("{ss}", "do", "sample"));
            entrant->wants_more = json_is_true(json_object_get(reply, "more"));
            more |= entrant->wants_more;
        }
    }
    return more;
}

void contest_run(Rig *rig, GArray *entrants, void (*started)(unsigned index, void *data),
                 void *data)
{
    for (bool any = true; any;) {
        any = false;
        json_int_t held = 0;
        for (unsigned i = 0; i < entrants->len && held < HELD_BYTES && !interrupted(); i++) {
            Entrant *entrant = &g_array_index(entrants, Entrant, i);
            if (entrant->outcome)
                continue;
            if (started)
                started(i, data);
            any = entrant->begun = entrant->wants_more = true;
            entrant->seconds = 0;
            entrant->generation = rig->crew.generations[entrant->api];
            g_autoptr(json_t) reply = ask(rig, entrants, i, json_copy(entrant->request));
            held += json_integer_value(json_object_get(reply, "held_bytes"));
        }
        while (take_turns(rig, entrants))
            continue;
        for (unsigned i = 0; i < entrants->len && !interrupted(); i++)
            if (is_open(rig, &g_array_index(entrants, Entrant, i)))
                json_decref(ask(rig, entrants, i, json_pack("{ss}", "do", "end")));
    }
}
