#include "bench/ab/duel.h"

#include <math.h>
#include <sched.h>

enum { UNGATED_TURNS = 2, FEWEST_TURNS = 4, MOST_TURNS = 256 };

// Short enough for both sides to meet the machine in one mood, and long enough for a quick
// dispatch to run again once the other side's data has left the caches.
#define TURN_MS 0.5
// Noise must not skip the new side alone, which would count as a regression.
#define NEW_SIDE_ALLOWANCE 4

typedef struct {
    Session *session;
    ApiId api;
    json_t *outcome; // once it has one, it is asked no more
    double turns[PHASE_SETUP][MOST_TURNS];
} Duellist;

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

// Both begin at once to save time, unless the time of that is what gates.
static void begin(Duellist *duellists, const Case *c, DuelRules rules)
{
    bool in_turn = gate_holds(rules.gate, PHASE_SETUP);
    SideId first = g_random_boolean();
    for (SideId i = 0; i < SIDE_COUNT; i++) {
        SideId side = i ^ first;
        json_t *request = session_request(duellists[side].session, c);
        json_object_update_new(
            request, json_pack("{sf s{sb}}", "limit_ms",
                               rules.limit_ms * (side == SIDE_NEW ? NEW_SIDE_ALLOWANCE : 1),
                               "timing", "dispatch_only", true));
        send_request(&duellists[side], request);
        if (in_turn)
            receive(&duellists[side]);
    }
    for (SideId side = 0; side < SIDE_COUNT && !in_turn; side++)
        receive(&duellists[side]);
}

// Returns how many turns each side had. A coin decides who goes first in each.
static size_t take_turns(Duellist *duellists, GatePhase phase, DuelRules rules)
{
    double end_ms = clock_ms() + rules.phase_ms;
    size_t most = gate_holds(rules.gate, phase) ? MOST_TURNS : UNGATED_TURNS;
    g_autoptr(json_t) request =
        json_pack("{ss ss sf so*}", "do", "repeat", "phase", PHASE_NAMES[phase], "turn_ms", TURN_MS,
                  "core", rules.one_core ? json_integer(sched_getcpu()) : NULL);
    size_t turn = 0;
    for (; turn < most && (turn < FEWEST_TURNS || clock_ms() < end_ms); turn++) {
        SideId first = g_random_boolean();
        for (SideId i = 0; i < SIDE_COUNT; i++) {
            Duellist *duellist = &duellists[i ^ first];
            if (duellists[SIDE_BASE].outcome || duellists[SIDE_NEW].outcome)
                return turn;
            send_request(duellist, json_incref(request));
            duellist->turns[phase][turn] = receive(duellist);
            if (isnan(duellist->turns[phase][turn]))
                return turn;
        }
    }
    return turn;
}

// Puts the turns in the outcome's round, and returns its time for setup.
static double complete_round(const Duellist *duellist, const size_t *turns, bool compiled)
{
    json_t *round = json_array_get(json_object_get(duellist->outcome, "rounds"), 0);
    for (GatePhase phase = 0; phase < PHASE_SETUP; phase++) {
        g_autofree char *key = g_strconcat(PHASE_NAMES[phase], "_ms", NULL);
        json_t *list = json_array();
        for (size_t i = 0; i < turns[phase]; i++)
            json_array_append_new(list, json_real(duellist->turns[phase][i]));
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
    size_t turns[PHASE_SETUP];
    for (GatePhase phase = PHASE_SETUP; phase-- > 0;)
        turns[phase] = take_turns(duellists, phase, rules);
    for (SideId side = 0; side < SIDE_COUNT; side++)
        send_request(&duellists[side], json_pack("{ss}", "do", "end"));

    double setup_ms[SIDE_COUNT];
    bool passed[SIDE_COUNT];
    for (SideId side = 0; side < SIDE_COUNT; side++) {
        receive(&duellists[side]);
        setup_ms[side] = complete_round(&duellists[side], turns, rules.compiles);
        passed[side] = json_object_get(duellists[side].outcome, "rounds");
    }
    duel->passed = passed[SIDE_BASE] && passed[SIDE_NEW];
    duel->broke = passed[SIDE_BASE] && !passed[SIDE_NEW];
    for (GatePhase phase = 0; phase < PHASE_SETUP; phase++)
        duel->pairs[phase] = pair_from_turns(duellists[SIDE_BASE].turns[phase],
                                             duellists[SIDE_NEW].turns[phase], turns[phase]);
    duel->pairs[PHASE_SETUP] = pair_from_turns(&setup_ms[SIDE_BASE], &setup_ms[SIDE_NEW], 1);
}

bool duel_run(Side *sides, const Case *c, DuelRules rules, Duel *duel, GError **error)
{
    Duellist duellists[SIDE_COUNT];
    for (SideId side = 0; side < SIDE_COUNT; side++) {
        duellists[side] = (Duellist){&sides[side].session, backend_api(c->backend)};
        const char *trouble = sides[side].session.rig.trouble[duellists[side].api];
        if (trouble)
            duellists[side].outcome = plain_outcome(STATUS_UNSUPPORTED, trouble);
    }
    fight(duellists, c, rules, duel);

    // With no base to set it against, the new side's status would only pass for a repair.
    json_t *base = duellists[SIDE_BASE].outcome;
    if (outcome_status(base) == STATUS_SKIPPED) {
        json_decref(duellists[SIDE_NEW].outcome);
        duellists[SIDE_NEW].outcome = json_copy(base);
    }
    bool added = true;
    for (SideId side = 0; side < SIDE_COUNT; side++) {
        g_autoptr(json_t) outcome = duellists[side].outcome;
        if (added && !interrupted())
            added = session_add(duellists[side].session, c, json_incref(outcome), error);
    }
    return added;
}
