#include "bench/execute/claims.h"

#include "bench/cases/case_id.h"
#include "bench/cases/parameters.h"
#include "bench/execute/case_run.h"

// With constant input one bin gets them all, which is more than half floats can count.
enum { ELEMENTS = 4099 };

typedef struct {
    const char *feature;
    BackendId backend;
    const Op *op;
    const char *variant;
    Dist dist;
    size_t claim; // the offset of its flag in Caps
    CapsProfile with, without;
} Claim;

// clang-format off
static const Claim claims[] = {
    {"EXT_float_blend", BACKEND_SCATTER, &histogram_count_op, "textbook", DIST_CONSTANT,
     offsetof(Caps, blends_float32), CAPS_NATIVE, CAPS_BYTE},
    {"EXT_color_buffer_half_float", BACKEND_SCATTER, &histogram_count_op, "textbook", DIST_CONSTANT,
     offsetof(Caps, blends_float16), CAPS_HALF, CAPS_BYTE},
    {"subgroup_arithmetic", BACKEND_VULKAN, &scan_inclusive_op, "wide", DIST_UNIFORM,
     offsetof(Caps, subgroup_arithmetic), CAPS_NATIVE, CAPS_BASIC},
};
// clang-format on

static CaseRun *try_with(Device *device, const Claim *claim, CapsProfile caps)
{
    Case c = case_new(claim->op);
    c.backend = claim->backend;
    c.variant = claim->variant;
    c.problem.n = ELEMENTS;
    c.dist = claim->dist;
    c.caps = caps;
    CaseRun *run = case_run_new(device, &c, NULL);
    if (case_run_prepare(run))
        case_run_check_first(run);
    return run;
}

// NULL if the case is wrong without the feature too, which says nothing of it.
static const char *judge(Device *device, const Claim *claim, Arena *arena)
{
    g_autoptr(CaseRun) with = try_with(device, claim, claim->with);
    if (!status_is_failure(with->status))
        return with->status == STATUS_PASS ? "" : NULL;
    g_autoptr(CaseRun) without = try_with(device, claim, claim->without);
    if (without->status != STATUS_PASS)
        return NULL;
    g_autofree char *options = case_options(&with->c);
    return arena_printf(arena,
                        "the device claims %s, but gives a wrong answer with it and the right one "
                        "without (%s); `gpgpu-bench check %s` shows it",
                        claim->feature, with->reason, options);
}

GPtrArray *try_claims(Device *device, BackendId backend, Arena *arena)
{
    GPtrArray *found = arena_list(arena);
    Caps caps = device->api->caps(device, backend);
    for (const Claim *claim = claims; claim < claims + G_N_ELEMENTS(claims); claim++) {
        if (claim->backend != backend || !*(const bool *)((const char *)&caps + claim->claim))
            continue;
        ProbeRecord record = {
            .backend = backend, .name = claim->feature, .answer = judge(device, claim, arena)};
        if (record.answer)
            g_ptr_array_add(found, arena_copy(arena, &record, sizeof record));
    }
    return found;
}
