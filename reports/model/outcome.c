#include "reports/model/outcome.h"

#include "reports/stats/median.h"

#include <math.h>

enum { MAX_PREVIEW_SIDE = 16384 };

const char *const STATUS_NAMES[] = {"pass",  "fail",        "error",   "crash",     "timeout",
                                    "flake", "unsupported", "skipped", "unchecked", NULL};
const char *const PHASE_NAMES[] = {"dispatch", "upload",  "readback", "setup",
                                   "context",  "compile", "alloc",    "device",
                                   "submit",   "batched", NULL};
static const char *const ERROR_KIND_NAMES[] = {"", "kernel", "output", NULL};

#define SAMPLES(phase) offsetof(Round, samples[phase]), FIELD_NUMBERS

// clang-format off
const Schema ROUND_SCHEMA = SCHEMA(Round,
    {"context_ms", SAMPLES(PHASE_CONTEXT), .single = true},
    {"compile_ms", SAMPLES(PHASE_COMPILE), .single = true},
    {"alloc_ms", SAMPLES(PHASE_ALLOC), .single = true},
    {"upload_ms", SAMPLES(PHASE_UPLOAD)},
    {"dispatch_ms", SAMPLES(PHASE_DISPATCH)},
    {"readback_ms", SAMPLES(PHASE_READBACK)},
    {"device_ms", SAMPLES(PHASE_DEVICE)},
    {"submit_ms", SAMPLES(PHASE_SUBMIT)},
    {"batched_ms", SAMPLES(PHASE_BATCHED)},
    {FIELD(Round, batch), FIELD_COUNT});

const Schema STEP_SUMMARY_SCHEMA = SCHEMA(StepSummary,
    {FIELD(StepSummary, kind), FIELD_TEXT},
    {FIELD(StepSummary, shader), FIELD_TEXT},
    {FIELD(StepSummary, count), FIELD_NUMBER},
    {FIELD(StepSummary, invocations), FIELD_NUMBER},
    {FIELD(StepSummary, registers), FIELD_NUMBER},
    {FIELD(StepSummary, spills), FIELD_NUMBER},
    {FIELD(StepSummary, shared_bytes), FIELD_NUMBER},
    {FIELD(StepSummary, instructions), FIELD_NUMBER},
    {FIELD(StepSummary, waves), FIELD_NUMBER});

static const Schema FRAMES_SCHEMA = SCHEMA(Frames,
    {FIELD(Frames, fps), FIELD_NUMBER},
    {FIELD(Frames, count), FIELD_NUMBER},
    {FIELD(Frames, missed), FIELD_NUMBER},
    {FIELD(Frames, median_ms), FIELD_NUMBER},
    {FIELD(Frames, p99_ms), FIELD_NUMBER},
    {FIELD(Frames, cpu_ms), FIELD_NUMBER},
    {FIELD(Frames, holds), FIELD_FLAG, .always = true});

const Schema PREVIEW_SCHEMA = SCHEMA(Preview,
    {FIELD(Preview, width), FIELD_COUNT, .required = true, .max = MAX_PREVIEW_SIDE},
    {FIELD(Preview, height), FIELD_COUNT, .required = true, .max = MAX_PREVIEW_SIDE},
    {FIELD(Preview, values), FIELD_NUMBERS, .is_signed = true});

const Schema SHADER_SOURCE_SCHEMA = SCHEMA(ShaderSource,
    {FIELD(ShaderSource, file), FIELD_TEXT},
    {FIELD(ShaderSource, stage), FIELD_TEXT},
    {FIELD(ShaderSource, text), FIELD_TEXT, .keeps_lines = true},
    {FIELD(ShaderSource, pieces), FIELD_TEXTS});

const Schema OUTCOME_SCHEMA = SCHEMA(Outcome,
    {FIELD(Outcome, status), FIELD_CHOICE, .required = true, .choices = STATUS_NAMES},
    {FIELD(Outcome, reason), FIELD_TEXT},
    {FIELD(Outcome, log), FIELD_TEXT, .keeps_lines = true},
    {FIELD(Outcome, error_kind), FIELD_CHOICE, .choices = ERROR_KIND_NAMES},
    {FIELD(Outcome, input_hash), FIELD_TEXT},
    {FIELD(Outcome, algorithm), FIELD_TEXT},
    {FIELD(Outcome, tuning), FIELD_PROPERTIES, .always = true},
    {FIELD(Outcome, path), FIELD_TEXT},
    {FIELD(Outcome, plan_hash), FIELD_TEXT},
    {FIELD(Outcome, passes), FIELD_NUMBER},
    {FIELD(Outcome, steps), FIELD_LIST, .schema = &STEP_SUMMARY_SCHEMA},
    {FIELD(Outcome, bytes), FIELD_NUMBER},
    {FIELD(Outcome, max_error), FIELD_NUMBER},
    {FIELD(Outcome, dropped), FIELD_NUMBER},
    {FIELD(Outcome, predicted_ms), FIELD_NUMBER},
    {FIELD(Outcome, cache), FIELD_TEXT},
    {FIELD(Outcome, seconds), FIELD_NUMBER},
    {FIELD(Outcome, rounds), FIELD_LIST, .schema = &ROUND_SCHEMA},
    {FIELD(Outcome, frames), FIELD_POINTER, .schema = &FRAMES_SCHEMA});
// clang-format on

bool status_is_failure(Status status)
{
    return status == STATUS_FAIL || status == STATUS_ERROR || status == STATUS_CRASH ||
           status == STATUS_TIMEOUT || status == STATUS_FLAKE;
}

bool status_is_accepted(Status status)
{
    return status == STATUS_PASS || status == STATUS_UNCHECKED;
}

double round_phase_ms(const Round *round, Phase phase)
{
    if (phase == PHASE_SETUP)
        return round_phase_ms(round, PHASE_CONTEXT) + round_phase_ms(round, PHASE_COMPILE) +
               round_phase_ms(round, PHASE_ALLOC);
    return estimate_median(round->samples[phase].values, round->samples[phase].count).median;
}

Outcome *outcome_new(Status status, const char *reason, Arena *arena)
{
    Outcome *outcome = schema_new(&OUTCOME_SCHEMA, arena);
    outcome->status = status;
    outcome->reason = arena_line(arena, reason);
    return outcome;
}

double outcome_dispatch_ms(const Outcome *outcome)
{
    return outcome->rounds->len ? round_phase_ms(outcome->rounds->pdata[0], PHASE_DISPATCH)
                                : (double)NAN;
}

StepSummary outcome_worst_shader(const Outcome *outcome)
{
    StepSummary worst = {.registers = NAN, .spills = NAN, .waves = NAN};
    for (unsigned i = 0; outcome->steps && i < outcome->steps->len; i++) {
        const StepSummary *step = outcome->steps->pdata[i];
        worst.registers = fmax(worst.registers, step->registers);
        worst.spills = fmax(worst.spills, step->spills);
        worst.waves = fmin(worst.waves, step->waves);
    }
    return worst;
}
