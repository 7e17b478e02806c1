#include "bench/ab/paired_run.h"

#include "bench/process/interleaved_timing.h"
#include "bench/system/pinning.h"

#include <math.h>

enum { UNGATED_TURNS = 2, MIN_TURNS = 4, MAX_TURNS = 256 };

// Short enough for both sides to meet the machine in one state, and long enough for a quick
// dispatch to run again once the other side's data has left the caches.
#define TURN_MS 0.5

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

static bool was_skipped(const TimedCase *timed)
{
    return timed->outcome && timed->outcome->status == STATUS_SKIPPED;
}

// Both begin at once to save time, unless the time of that is what gates.
static void begin(Batch *batch, PairedRules rules)
{
    bool in_turn = gate_holds(rules.gate, PHASE_SETUP);
    SideId first = g_random_boolean();
    for (SideId i = 0; i < SIDE_COUNT; i++) {
        batch_begin(batch, batch_at(batch, i ^ first));
        if (in_turn)
            batch_await(batch, batch_at(batch, i ^ first));
    }
    for (SideId side = 0; side < SIDE_COUNT && !in_turn; side++)
        batch_await(batch, batch_at(batch, side));

    // Only running it tells whether noise or a slowdown tipped the new side's prediction.
    TimedCase *new = batch_at(batch, SIDE_NEW);
    if (!batch_at(batch, SIDE_BASE)->outcome && was_skipped(new)) {
        new->outcome = NULL;
        new->request.limit_ms = 0;
        batch_begin(batch, new);
        batch_await(batch, new);
    }
}

static double fastest(Numbers ms)
{
    double least = NAN;
    for (size_t i = 0; i < ms.count; i++)
        least = fmin(least, ms.values[i]);
    return least;
}

// `turns` starts empty.
static Pair take_turns(Batch *batch, TurnRules rules, Turns *turns)
{
    double end_ms = clock_ms() + rules.budget_ms;
    Request request = {.kind = REQUEST_REPEAT,
                       .phase = rules.phase,
                       .turn_ms = TURN_MS,
                       .core = {.is_set = rules.one_core, .value = current_core()}};
    bool both_run = !batch_at(batch, SIDE_BASE)->outcome && !batch_at(batch, SIDE_NEW)->outcome;
    while (both_run && turns->count < rules.max_turns &&
           (turns->count < MIN_TURNS || clock_ms() < end_ms) &&
           batch_take_turn(batch, request) == SIDE_COUNT) {
        for (SideId side = 0; side < SIDE_COUNT; side++)
            turns->ms[side][turns->count] = fastest(batch_at(batch, side)->reply.ms);
        turns->count++;
    }
    return pair_from_turns(turns->ms[SIDE_BASE], turns->ms[SIDE_NEW], turns->count);
}

// Puts the turns in the side's round, and returns its time for setup.
static double complete_round(Batch *batch, SideId side, const Turns *turns, bool compiled)
{
    Round *round = batch_at(batch, side)->outcome->rounds->pdata[0];
    for (Phase phase = 0; phase < PHASE_SETUP; phase++) {
        size_t count = turns[phase].count;
        round->samples[phase] = (Numbers){
            arena_copy(batch->arena, turns[phase].ms[side], count * sizeof(double)), count};
    }
    if (!compiled)
        round->samples[PHASE_COMPILE] = (Numbers){0};
    return round_phase_ms(round, PHASE_SETUP);
}

static void measure(Batch *batch, PairedRules rules, PairedResult *paired)
{
    begin(batch, rules);
    Turns turns[PHASE_SETUP] = {0};
    for (Phase phase = PHASE_SETUP; phase-- > 0;) {
        TurnRules own = {.phase = phase,
                         .max_turns = gate_holds(rules.gate, phase) ? MAX_TURNS : UNGATED_TURNS,
                         .budget_ms = rules.phase_ms,
                         .one_core = rules.one_core};
        paired->pairs[phase] = take_turns(batch, own, &turns[phase]);
    }
    batch_end(batch);

    double setup_ms[SIDE_COUNT];
    bool passed[SIDE_COUNT];
    for (SideId side = 0; side < SIDE_COUNT; side++) {
        TimedCase *timed = batch_at(batch, side);
        if (!timed->outcome)
            timed->outcome = outcome_new(STATUS_ERROR, "the worker gave no outcome", batch->arena);
        passed[side] = timed->outcome->rounds->len > 0;
        setup_ms[side] =
            passed[side] ? complete_round(batch, side, turns, rules.compiles) : (double)NAN;
    }
    paired->passed = passed[SIDE_BASE] && passed[SIDE_NEW];
    paired->broke = passed[SIDE_BASE] && !passed[SIDE_NEW];
    paired->pairs[PHASE_SETUP] = pair_from_turns(&setup_ms[SIDE_BASE], &setup_ms[SIDE_NEW], 1);
}

bool run_paired(Side *sides, const Case *c, PairedRules rules, PairedResult *paired, GError **error)
{
    g_auto(Batch) batch = batch_new();
    for (SideId side = 0; side < SIDE_COUNT; side++) {
        DeviceSet *devices = &sides[side].session.devices;
        TimedCase *timed =
            batch_add(&batch, &devices->pool, c, &(TimingRules){.dispatch_only = true});
        timed->request.limit_ms = rules.limit_ms;
        timed->outcome = device_set_absence(devices, backend_api(c->backend), batch.arena);
    }
    measure(&batch, rules, paired);

    for (SideId side = 0; side < SIDE_COUNT && !interrupted(); side++) {
        const Outcome *outcome = batch_at(&batch, side)->outcome;
        if ((!rules.is_extra || status_is_failure(outcome->status)) &&
            !session_add(&sides[side].session, c, outcome, GATE_BY_STATUS, error))
            return false;
    }
    return true;
}
