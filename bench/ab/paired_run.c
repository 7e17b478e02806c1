#include "bench/ab/paired_run.h"

#include <math.h>
#include <sched.h>

enum { UNGATED_TURNS = 2, MIN_TURNS = 4, MAX_TURNS = 256 };

// Short enough for both sides to meet the machine in one mood, and long enough for a quick
// dispatch to run again once the other side's data has left the caches.
#define TURN_MS 0.5

typedef struct {
    Session *session;
    ApiId api;
    json_t *outcome; // once it has one, it is asked no more
} Duellist;

// The fastest time in each turn at one phase.
typedef struct {
    double ms[SIDE_COUNT][MAX_TURNS];
    size_t count;
} Turns;

typedef struct {
    Phase phase;
    size_t max_turns;
    double budget_ms;
    bool one_core;
} TurnRules;

static void send_request(Duellist *duellist, json_t *request)
{
    Rig *rig = &duellist->session->rig;
    g_auto(Answer) failure = {0};
    Link *link = duellist->outcome ? NULL : crew_link(rig, &rig->crew, duellist->api, &failure);
    if (link)
        link_send(link, json_incref(request), rig->timeout_s);
    else if (!duellist->outcome)
        duellist->outcome = answer_outcome(&failure);
    json_decref(request);
}

// Returns the fastest time in the reply, or NaN.
static double receive(Duellist *duellist)
{
    if (duellist->outcome)
        return NAN;
    g_auto(Answer) answer = crew_receive(&duellist->session->rig.crew, duellist->api);
    if (!answer.reply || json_object_get(answer.reply, "outcome"))
        duellist->outcome = answer_outcome(&answer);
    const json_t *times = json_object_get(answer.reply, "ms");
    double fastest = NAN;
    for (size_t i = 0; i < json_array_size(times); i++)
        fastest = fmin(fastest, json_number_value(json_array_get(times, i)));
    return fastest;
}

static void send_begin(Duellist *duellist, const Case *c, double limit_ms)
{
    json_t *request = session_request(duellist->session, c);
    json_object_update_new(
        request, json_pack("{sf s{sb}}", "limit_ms", limit_ms, "timing", "dispatch_only", true));
    send_request(duellist, request);
}

static bool was_skipped(const Duellist *duellist)
{
    return duellist->outcome && outcome_status(duellist->outcome) == STATUS_SKIPPED;
}

// Both begin at once to save time, unless the time of that is what gates.
static void begin(Duellist *duellists, const Case *c, DuelRules rules)
{
    bool in_turn = gate_holds(rules.gate, PHASE_SETUP);
    SideId first = g_random_boolean();
    for (SideId i = 0; i < SIDE_COUNT; i++) {
        send_begin(&duellists[i ^ first], c, rules.limit_ms);
        if (in_turn)
            receive(&duellists[i ^ first]);
    }
    for (SideId side = 0; side < SIDE_COUNT && !in_turn; side++)
        receive(&duellists[side]);

    // Only running it tells whether noise or a slowdown tipped the new side's prediction.
    if (!duellists[SIDE_BASE].outcome && was_skipped(&duellists[SIDE_NEW])) {
        g_clear_pointer(&duellists[SIDE_NEW].outcome, json_decref);
        send_begin(&duellists[SIDE_NEW], c, 0);
        receive(&duellists[SIDE_NEW]);
    }
}

// A coin decides who goes first in each turn. `turns` starts empty.
static Pair take_turns(Duellist *duellists, TurnRules rules, Turns *turns)
{
    double end_ms = clock_ms() + rules.budget_ms;
    g_autoptr(json_t) request =
        json_pack("{ss ss sf so*}", "do", "repeat", "phase", PHASE_NAMES[rules.phase], "turn_ms",
                  TURN_MS, "core", rules.one_core ? json_integer(sched_getcpu()) : NULL);
    bool timed = !duellists[SIDE_BASE].outcome && !duellists[SIDE_NEW].outcome;
    while (timed && turns->count < rules.max_turns &&
           (turns->count < MIN_TURNS || clock_ms() < end_ms)) {
        SideId first = g_random_boolean();
        for (SideId i = 0; i < SIDE_COUNT && timed; i++) {
            SideId side = i ^ first;
            send_request(&duellists[side], json_incref(request));
            turns->ms[side][turns->count] = receive(&duellists[side]);
            timed = !isnan(turns->ms[side][turns->count]);
        }
        turns->count += timed;
    }
    return pair_from_turns(turns->ms[SIDE_BASE], turns->ms[SIDE_NEW], turns->count);
}

// Puts the turns in the outcome's round, and returns its time for setup.
static double complete_round(const json_t *outcome, SideId side, const Turns *turns, bool compiled)
{
    json_t *round = json_array_get(json_object_get(outcome, "rounds"), 0);
    for (Phase phase = 0; phase < PHASE_SETUP; phase++) {
        g_autofree char *key = g_strconcat(PHASE_NAMES[phase], "_ms", NULL);
        json_t *list = json_array();
        for (size_t i = 0; i < turns[phase].count; i++)
            json_array_append_new(list, json_real(turns[phase].ms[side][i]));
        json_object_set_new(round, key, list);
    }
    if (!compiled) {
        json_object_del(round, "compile_ms");
        return NAN;
    }
    return json_number_value(json_object_get(round, "context_ms")) +
           json_number_value(json_object_get(round, "compile_ms")) +
           json_number_value(json_object_get(round, "alloc_ms"));
}

static void fight(Duellist *duellists, const Case *c, DuelRules rules, Duel *duel)
{
    begin(duellists, c, rules);
    Turns turns[PHASE_SETUP] = {0};
    for (Phase phase = PHASE_SETUP; phase-- > 0;) {
        TurnRules own = {.phase = phase,
                         .max_turns = gate_holds(rules.gate, phase) ? MAX_TURNS : UNGATED_TURNS,
                         .budget_ms = rules.phase_ms,
                         .one_core = rules.one_core};
        duel->pairs[phase] = take_turns(duellists, own, &turns[phase]);
    }
    for (SideId side = 0; side < SIDE_COUNT; side++)
        send_request(&duellists[side], json_pack("{ss}", "do", "end"));

    double setup_ms[SIDE_COUNT];
    bool passed[SIDE_COUNT];
    for (SideId side = 0; side < SIDE_COUNT; side++) {
        receive(&duellists[side]);
        setup_ms[side] = complete_round(duellists[side].outcome, side, turns, rules.compiles);
        passed[side] = json_object_get(duellists[side].outcome, "rounds");
    }
    duel->passed = passed[SIDE_BASE] && passed[SIDE_NEW];
    duel->broke = passed[SIDE_BASE] && !passed[SIDE_NEW];
    duel->pairs[PHASE_SETUP] = pair_from_turns(&setup_ms[SIDE_BASE], &setup_ms[SIDE_NEW], 1);
}

bool duel_run(Side *sides, const Case *c, DuelRules rules, Duel *duel, GError **error)
{
    Duellist duellists[SIDE_COUNT];
    for (SideId side = 0; side < SIDE_COUNT; side++) {
        duellists[side] = (Duellist){&sides[side].session, backend_api(c->backend)};
        const Rig *rig = &sides[side].session.rig;
        ApiId api = duellists[side].api;
        if (rig->trouble[api])
            duellists[side].outcome = plain_outcome(rig->trouble_status[api], rig->trouble[api]);
    }
    fight(duellists, c, rules, duel);

    bool added = true;
    for (SideId side = 0; side < SIDE_COUNT; side++) {
        g_autoptr(json_t) outcome = duellists[side].outcome;
        if (added && !interrupted() &&
            (!rules.is_extra || status_is_failure(outcome_status(outcome))))
            added = session_add(duellists[side].session, c, json_incref(outcome), error);
    }
    return added;
}
