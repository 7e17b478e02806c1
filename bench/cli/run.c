#include "bench/cases/case_matrix.h"
#include "bench/cli/commands.h"
#include "bench/input/numbers.h"
#include "bench/process/interleaved_timing.h"
#include "bench/record/session.h"
#include "bench/run/ceilings.h"
#include "bench/run/cross_check.h"

#include <stdio.h>

// The default sweep has hundreds of cases to get through; a user's own sizes get longer.
#define SWEEP_BUDGET_S 0.03
#define NAMED_BUDGET_S 0.2
// The sweep skips a dispatch that would take longer. The verdicts rest on the tuned variants.
#define SWEEP_TEXTBOOK_LIMIT_MS 50.0
#define SWEEP_LIMIT_MS 350.0
// The first run, a timed one, the last, and whole numbers for a float sum.
#define MIN_DISPATCHES 4
#define MAX_ROUNDS 2000

typedef struct {
    Session session;
    char *cache, *sample_time, *rounds_text;
    uint32_t rounds, round; // the one in hand counts from 0
    bool sweep, cold;
    double budget_s;
    Yardsticks yardsticks;
    const Case *rivals;
    unsigned rival_count;
} Run;

static void run_clear(Run *run)
{
    yardsticks_clear(&run->yardsticks);
    session_clear(&run->session);
    g_free(run->cache);
    g_free(run->sample_time);
    g_free(run->rounds_text);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Run, run_clear)

static bool parse(Run *run, GStrv arguments, GError **error)
{
    static const char *const caches[] = {"warm", "cold", NULL};
    const Option options[] = {
        {"cache", "STATE", "cold or warm at each dispatch (default: cold on hardware)",
         .value = &run->cache},
        {"sample-time", "SECONDS",
         "The most time to sample one case's dispatch (default 0.2; 0.03 in the sweep)",
         .value = &run->sample_time},
        {"rounds", "N", "Time each case in this many fresh workers, for `compare` (default 1)",
         .value = &run->rounds_text},
        {0},
    };
    g_autoptr(GOptionContext) context = new_option_context(
        NULL, "Checks and times cases, and writes results.json, results.csv and report.html.",
        "Examples:\n  gpgpu-bench run\n"
        "  gpgpu-bench run --workload scan --backend fragment,vulkan --size 2^16..2^22\n"
        "  gpgpu-bench run --workload histogram --input photo.png -o photo\n"
        "  gpgpu-bench run --kernel add.glsl --input a=a.npy --input b=b.npy --output sum:f32\n"
        "  gpgpu-bench run --op life --grid 512x512 --steps 100 --submit once,each,readback\n"
        "  gpgpu-bench run --workload histogram --fps 30\n");
    options_add(context, "Timing:", options);
    if (!session_parse(&run->session, context, arguments, error))
        return false;

    run->sweep = selection_is_sweep(&run->session.selection);
    run->budget_s = run->sweep ? SWEEP_BUDGET_S : NAMED_BUDGET_S;
    unsigned cold = 0;
    if ((run->cache && !parse_name("cache state", run->cache, caches, &cold, error)) ||
        (run->rounds_text &&
         !parse_number("--rounds", run->rounds_text, 1, MAX_ROUNDS, &run->rounds, error)) ||
        (run->sample_time &&
         !parse_real("--sample-time", run->sample_time, 0.001, 3600, &run->budget_s, error)))
        return false;
    run->cold = cold;
    return true;
}

// The sweep is expanded for hardware, so that bad input is refused before any device is opened.
static GArray *choose_cases(Run *run, GError **error)
{
    Session *session = &run->session;
    g_autoptr(GArray) cases = expand_selection(&session->selection, (Defaults){HARDWARE_SWEEP_END},
                                               session->notes, error);
    if (!cases || !session_open(session, cases, error))
        return NULL;
    bool hardware = rig_has_hardware(&session->rig);
    run->cold = run->cache ? run->cold : hardware;
    for (unsigned i = cases->len; run->sweep && !hardware && i-- > 0;)
        if (g_array_index(cases, Case, i).problem.n > SOFTWARE_SWEEP_END)
            g_array_remove_index(cases, i);
    session->cache = run->cache;
    return g_steal_pointer(&cases);
}

static Entrant enter(const Run *run, const Case *c)
{
    const Rig *rig = &run->session.rig;
    Entrant entrant = {backend_api(c->backend)};
    if (!rig->devices[entrant.api]) {
        entrant.outcome =
            plain_outcome(rig->trouble_status[entrant.api], rig->trouble[entrant.api]);
        return entrant;
    }
    double timeout_ms = 1e3 * rig->timeout_s;
    double limit_ms = timeout_ms / MIN_DISPATCHES;
    double sweep_ms =
        g_str_equal(c->variant, "textbook") ? SWEEP_TEXTBOOK_LIMIT_MS : SWEEP_LIMIT_MS;
    if (run->sweep)
        limit_ms = MIN(limit_ms, sweep_ms * MAX(run->budget_s / SWEEP_BUDGET_S, 1));
    entrant.request = session_request(&run->session, c);
    json_object_update_new(
        entrant.request,
        json_pack("{sf s{sf sf sb}}", "limit_ms", run->round == 0 ? limit_ms : 0, "timing",
                  "budget_ms", MIN(1e3 * run->budget_s, timeout_ms / MIN_DISPATCHES), "patience_ms",
                  timeout_ms / MIN_DISPATCHES, "cold", run->cold));
    return entrant;
}

static void show_progress(unsigned index, void *data)
{
    Run *run = data;
    if (index < run->rival_count)
        progress_show(&run->session.progress, &run->rivals[index]);
}

// The rivals on one problem take turns with each other, and with the copies they are set against.
static bool run_rivals(Run *run, GError **error)
{
    g_autoptr(GArray) entrants = entrants_new();
    for (unsigned i = 0; i < run->rival_count; i++) {
        Entrant entrant = enter(run, &run->rivals[i]);
        g_array_append_val(entrants, entrant);
    }
    const UserKernel *kernel = run->rivals->problem.kernel;
    g_autofree char *kept = kernel ? agreement_prepare(entrants, run->rival_count, error) : NULL;
    if (kernel && !kept)
        return false;
    yardsticks_enter(&run->yardsticks, run->rivals, run->rival_count, entrants);
    contest_run(&run->session.rig, entrants, show_progress, run);
    if (kernel) {
        agreement_judge(kept, run->rivals, run->rival_count, entrants);
        if (!compiles_somewhere(kernel, entrants, run->rival_count, error)) {
            progress_end(&run->session.progress);
            return false;
        }
    }

    for (unsigned i = 0; i < run->rival_count; i++) {
        json_t *outcome = g_array_index(entrants, Entrant, i).outcome;
        if (outcome && !session_add(&run->session, &run->rivals[i], json_incref(outcome), error))
            return false;
    }
    return yardsticks_record(&run->yardsticks, entrants, run->rival_count, error);
}

static bool run_round(Run *run, const GArray *cases, GError **error)
{
    for (unsigned first = 0; first < cases->len && !interrupted(); first += run->rival_count) {
        run->rivals = &g_array_index(cases, Case, first);
        run->rival_count = 1;
        while (first + run->rival_count < cases->len &&
               case_same_problem(run->rivals, run->rivals + run->rival_count))
            run->rival_count++;
        if (!run_rivals(run, error))
            return false;
    }
    return true;
}

// Each round is a pass over all the cases, so that a slow spell cannot cover every round of one.
static bool run_later_round(Run *run, const GArray *all, GError **error)
{
    Session *session = &run->session;
    g_autoptr(GArray) cases = g_array_new(false, false, sizeof(Case));
    for (unsigned i = 0; i < all->len; i++) {
        g_autofree char *id = case_id(&g_array_index(all, Case, i));
        if (json_array_size(json_object_get(record_find(session->record, id), "rounds")) ==
            run->round)
            g_array_append_val(cases, g_array_index(all, Case, i));
    }
    if (cases->len == 0)
        return true;
    session_stop_workers(session);
    fprintf(stderr, "Round %u of %u\n", run->round + 1, run->rounds);
    session->progress = progress_start(cases);
    return run_round(run, cases, error);
}

int command_run(GStrv arguments, GError **error)
{
    g_auto(Run) run = {.session.command = "run", .rounds = 1};
    if (!parse(&run, arguments, error))
        return EXIT_USAGE;
    g_autoptr(GArray) all = choose_cases(&run, error);
    if (!all)
        return EXIT_USAGE;
    session_shard(&run.session, all);
    g_autoptr(GArray) unfinished = g_array_copy(all);
    if (!session_begin(&run.session, unfinished, error))
        return EXIT_USAGE;

    yardsticks_init(&run.yardsticks, &run.session, 1e3 * run.budget_s, run.cold);
    if (!run_round(&run, unfinished, error))
        return EXIT_USAGE;
    for (run.round = 1; run.round < run.rounds && !interrupted(); run.round++)
        if (!run_later_round(&run, all, error))
            return EXIT_USAGE;
    return session_finish(&run.session, error);
}
