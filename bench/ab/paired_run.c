#include "bench/ab/paired_run.h"

#include "bench/system/pinning.h"

#include <math.h>

enum { UNGATED_TURNS = 2, MIN_TURNS = 4, MAX_TURNS = 256 };

// Short enough for both sides to meet the machine in one state, and long enough for a quick
// dispatch to run again once the other side's data has left the caches.
#define TURN_MS 0.5

typedef struct {
    Session *session;
    ApiId api;
    Arena *arena;
    const char *log;
    Outcome *outcome; // once it has one, it is asked no more
} SideRun;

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

static void send_request(SideRun *run, Request request)
{
    WorkerPool *pool = &run->session->devices.pool;
    if (!run->outcome)
        pool_send(pool, run->api, request, pool->setup.timeout_s, run->arena);
}

// Returns the fastest time in the reply, or NaN.
static double receive(SideRun *run)
{
    if (run->outcome)
        return NAN;
    Reply reply = pool_receive(&run->session->devices.pool, run->api, run->arena);
    gather_log(&run->log, &reply, run->arena);
    run->outcome = reply.outcome;
    double fastest = NAN;
    for (size_t i = 0; i < reply.ms.count; i++)
        fastest = fmin(fastest, reply.ms.values[i]);
    return fastest;
}

static void send_begin(SideRun *run, const Case *c, double limit_ms)
{
    Request request = begin_request(c, run->arena);
    request.limit_ms = limit_ms;
    request.timing = &(TimingRules){.dispatch_only = true};
    send_request(run, request);
}

static bool was_skipped(const SideRun *run)
{
    return run->outcome && run->outcome->status == STATUS_SKIPPED;
}

// Both begin at once to save time, unless the time of that is what gates.
static void begin(SideRun *runs, const Case *c, PairedRules rules)
{
    bool in_turn = gate_holds(rules.gate, PHASE_SETUP);
    SideId first = g_random_boolean();
    for (SideId i = 0; i < SIDE_COUNT; i++) {
        send_begin(&runs[i ^ first], c, rules.limit_ms);
        if (in_turn)
            receive(&runs[i ^ first]);
    }
    for (SideId side = 0; side < SIDE_COUNT && !in_turn; side++)
        receive(&runs[side]);

    // Only running it tells whether noise or a slowdown tipped the new side's prediction.
    if (!runs[SIDE_BASE].outcome && was_skipped(&runs[SIDE_NEW])) {
        runs[SIDE_NEW].outcome = NULL;
        send_begin(&runs[SIDE_NEW], c, 0);
        receive(&runs[SIDE_NEW]);
    }
}

// A coin decides who goes first in each turn. `turns` starts empty.
static Pair take_turns(SideRun *runs, TurnRules rules, Turns *turns)
{
    double end_ms = clock_ms() + rules.budget_ms;
    Request request = {.kind = REQUEST_REPEAT,
                       .phase = rules.phase,
                       .turn_ms = TURN_MS,
                       .core = {.is_set = rules.one_core, .value = current_core()}};
    bool timed = !runs[SIDE_BASE].outcome && !runs[SIDE_NEW].outcome;
    while (timed && turns->count < rules.max_turns &&
           (turns->count < MIN_TURNS || clock_ms() < end_ms)) {
        SideId first = g_random_boolean();
        for (SideId i = 0; i < SIDE_COUNT && timed; i++) {
            SideId side = i ^ first;
            send_request(&runs[side], request);
            turns->ms[side][turns->count] = receive(&runs[side]);
            timed = !isnan(turns->ms[side][turns->count]);
        }
        turns->count += timed;
    }
    return pair_from_turns(turns->ms[SIDE_BASE], turns->ms[SIDE_NEW], turns->count);
}

// Puts the turns in the side's round, and returns its time for setup.
static double complete_round(const SideRun *run, SideId side, const Turns *turns, bool compiled)
{
    Round *round = run->outcome->rounds->pdata[0];
    for (Phase phase = 0; phase < PHASE_SETUP; phase++) {
        size_t count = turns[phase].count;
        round->samples[phase] =
            (Numbers){arena_copy(run->arena, turns[phase].ms[side], count * sizeof(double)), count};
    }
    if (!compiled)
        round->samples[PHASE_COMPILE] = (Numbers){0};
    return round_phase_ms(round, PHASE_SETUP);
}

static void measure(SideRun *runs, const Case *c, PairedRules rules, PairedResult *paired)
{
    begin(runs, c, rules);
    Turns turns[PHASE_SETUP] = {0};
    for (Phase phase = PHASE_SETUP; phase-- > 0;) {
        TurnRules own = {.phase = phase,
                         .max_turns = gate_holds(rules.gate, phase) ? MAX_TURNS : UNGATED_TURNS,
                         .budget_ms = rules.phase_ms,
                         .one_core = rules.one_core};
        paired->pairs[phase] = take_turns(runs, own, &turns[phase]);
    }
    for (SideId side = 0; side < SIDE_COUNT; side++)
        send_request(&runs[side], (Request){.kind = REQUEST_END});

    double setup_ms[SIDE_COUNT];
    bool passed[SIDE_COUNT];
    for (SideId side = 0; side < SIDE_COUNT; side++) {
        receive(&runs[side]);
        if (!runs[side].outcome)
            runs[side].outcome =
                outcome_new(STATUS_ERROR, "the worker gave no outcome", runs[side].arena);
        passed[side] = runs[side].outcome->rounds->len > 0;
        setup_ms[side] =
            passed[side] ? complete_round(&runs[side], side, turns, rules.compiles) : (double)NAN;
    }
    paired->passed = passed[SIDE_BASE] && passed[SIDE_NEW];
    paired->broke = passed[SIDE_BASE] && !passed[SIDE_NEW];
    paired->pairs[PHASE_SETUP] = pair_from_turns(&setup_ms[SIDE_BASE], &setup_ms[SIDE_NEW], 1);
}

bool run_paired(Side *sides, const Case *c, PairedRules rules, PairedResult *paired, GError **error)
{
    g_autoptr(Arena) arena = arena_new();
    ApiId api = backend_api(c->backend);
    SideRun runs[SIDE_COUNT];
    for (SideId side = 0; side < SIDE_COUNT; side++) {
        Session *session = &sides[side].session;
        runs[side] = (SideRun){.session = session,
                               .api = api,
                               .arena = arena,
                               .outcome = device_set_absence(&session->devices, api, arena)};
    }
    measure(runs, c, rules, paired);

    for (const SideRun *run = runs; run < runs + SIDE_COUNT && !interrupted(); run++)
        if ((!rules.is_extra || status_is_failure(run->outcome->status)) &&
            !session_add(run->session, c, run->outcome, GATE_BY_STATUS, error))
            return false;
    return true;
}
