#include "bench/execute/time_estimate.h"

#include "bench/cases/case_id.h"

enum {
    ALWAYS_RUN = 1024,
    FIRST_SIZE = 256,
    GROWTH = 4,
    TRIES = 4,
    TRYING_MS = 100,
    // Words of work that no driver takes long over, which saves a short run for most cases.
    SURELY_QUICK = 1 << 16,
};

// Time is taken to follow the plan's work, which knows of fixed costs and of extra passes.
typedef struct {
    const Variant *algorithm;
    size_t n;
    double work, ms;
    double slope; // between the last two sizes
    unsigned sizes;
} Measured;

static GHashTable *known; // Measured by series

static Measured *find(const CaseRun *run)
{
    if (!known)
        known = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_autofree char *problem = case_series(&run->c);
    g_autofree char *series =
        g_strconcat(problem, run->tuning ? run->tuning->algorithm : NULL, NULL);
    Measured *measured = g_hash_table_lookup(known, series);
    if (!measured) {
        measured = g_new0(Measured, 1);
        g_hash_table_insert(known, g_steal_pointer(&series), measured);
    }
    return measured;
}

void time_estimate_forget(void)
{
    g_clear_pointer(&known, g_hash_table_unref);
}

static void learn(Measured *last, const CaseRun *run, double dispatch_ms)
{
    double work = (double)plan_work(run->plan);
    if (run->c.problem.n <= last->n)
        return;
    double mean = dispatch_ms / work;
    double marginal = work > last->work ? (dispatch_ms - last->ms) / (work - last->work) : mean;
    *last = (Measured){run->choice.variant,
                       run->c.problem.n,
                       work,
                       dispatch_ms,
                       CLAMP(marginal, mean / GROWTH, mean),
                       last->sizes + 1};
}

void time_estimate_learn(const CaseRun *run, double dispatch_ms)
{
    learn(find(run), run, dispatch_ms);
}

static double predict(const Measured *measured, double work)
{
    if (work <= measured->work)
        return measured->ms * work / measured->work;
    return measured->ms + measured->slope * (work - measured->work);
}

// Times a shortened case. Whatever goes wrong, the case itself will report.
static bool try_short(Measured *measured, CaseRun *run, const Inputs *file, ClockLimits clock)
{
    g_auto(Inputs) generated = {0};
    if (run->status != STATUS_PASS || (!file && !dataset_inputs(&run->c, &generated, NULL)))
        return false;
    const Api *api = run->device->api;
    run->job = api->prepare(run->device, &run->caps, run->plan, NULL);
    if (!run->job || !api->upload(run->job, inputs_words(file ? file : &generated), NULL))
        return false;

    // Any hiccup in a short run would be magnified, so the best of a few counts. The first may
    // include a driver compiling again, so it is never the only one.
    double best_ms = G_MAXDOUBLE;
    double start = clock_ms();
    for (int i = 0; i < 2 || (i < TRIES && clock_ms() - start < TRYING_MS); i++) {
        Dispatch dispatch = {0};
        if (!api->dispatch(run->job, &dispatch, NULL))
            return false;
        best_ms = MIN(best_ms, dispatch.wall_ms);
    }
    learn(measured, run, MAX(best_ms, clock.step_ms));
    return true;
}

void time_estimate_check(CaseRun *run, double limit_ms)
{
    double work = (double)plan_work(run->plan);
    // A user's C may take any time, but can be cut short only with its shape.
    const UserKernel *kernel = run->c.problem.kernel;
    if (run->status != STATUS_PASS || run->c.problem.n <= ALWAYS_RUN || work <= SURELY_QUICK ||
        (run->c.backend == BACKEND_CPU && !(kernel && kernel_sweeps(kernel))))
        return;
    // It will be refused anyway, and the smaller sizes might not fit either.
    if (!case_run_fits_memory(run, NULL))
        return;
    g_autoptr(Dataset) file = run->c.files[0] ? dataset_get(&run->c, NULL) : NULL;
    if (run->c.files[0] && !file)
        return;

    // `tuned` changes algorithm with size, and a word of work costs one many times what it costs
    // another. So only its own algorithm's times can have a case skipped.
    Measured *measured = find(run);
    if (measured->algorithm != run->choice.variant && measured->sizes > 0 &&
        predict(measured, work) > limit_ms)
        *measured = (Measured){0};
    while (measured->sizes == 0 || predict(measured, work) > limit_ms) {
        Case shorter = run->c;
        shorter.variant = run->choice.variant->name;
        shorter.problem.n = MAX(GROWTH * measured->n, FIRST_SIZE);
        g_autoptr(CaseRun) next = case_run_new(run->device, &shorter, run->tuning);
        // A larger size is worth its time while it is cheap beside the limit.
        bool too_slow = measured->sizes > 0 &&
                        predict(measured, (double)plan_work(next->plan)) > MIN(limit_ms, 1000);
        if (too_slow || shorter.problem.n >= run->c.problem.n) {
            run->status = STATUS_SKIPPED;
            run->predicted_ms = predict(measured, work);
            run->reason = g_strdup_printf(
                "predicted to take %.3g s a dispatch, from %.3g ms at n = %zu; the limit is %.3g s",
                predict(measured, work) / 1e3, measured->ms, measured->n, limit_ms / 1e3);
            return;
        }
        if (!try_short(measured, next, file ? &file->inputs : NULL, run->clock))
            return;
    }
}
