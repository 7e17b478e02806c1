#include "bench/worker/forecast.h"

enum {
    ALWAYS_RUN = 1024,
    FIRST_TRIAL = 256,
    GROWTH = 4,
    // Words of work that no driver takes long over, which saves a trial for most cases.
    SURELY_QUICK = 1 << 16,
};

typedef struct {
    size_t n;
    double ms;
    double slope; // between the last two sizes, which leaves out fixed costs
} Measured;

static GHashTable *known; // Measured by series

static Measured *find(const Trial *trial)
{
    if (!known)
        known = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_autofree char *problem = case_series(&trial->c);
    g_autofree char *series = g_strconcat(problem, json_text_at(trial->tuning, "algorithm"), NULL);
    Measured *measured = g_hash_table_lookup(known, series);
    if (!measured) {
        measured = g_new0(Measured, 1);
        g_hash_table_insert(known, g_steal_pointer(&series), measured);
    }
    return measured;
}

void forecast_forget(void)
{
    g_clear_pointer(&known, g_hash_table_unref);
}

void forecast_learn(const Trial *trial, double dispatch_ms)
{
    const Case *c = &trial->c;
    Measured *last = find(trial);
    if (c->problem.n <= last->n)
        return;
    double mean = dispatch_ms / (double)c->problem.n;
    double marginal = (dispatch_ms - last->ms) / (double)(c->problem.n - last->n);
    *last = (Measured){c->problem.n, dispatch_ms, CLAMP(marginal, mean / GROWTH, mean)};
}

static double predict(const Measured *measured, size_t n)
{
    if (n <= measured->n)
        return measured->ms * (double)n / (double)measured->n;
    return measured->ms + measured->slope * (double)(n - measured->n);
}

// Times the case on its first n elements. Whatever goes wrong, the case itself will report.
static bool try_size(const Trial *whole, const Inputs *file, size_t n)
{
    Case c = whole->c;
    c.problem.n = n;
    g_autoptr(Trial) trial = trial_new(whole->device, &c, whole->tuning);
    g_auto(Inputs) generated = {0};
    if (trial->status != STATUS_PASS || (!c.files[0] && !dataset_inputs(&c, &generated, NULL)))
        return false;

    const Api *api = whole->device->api;
    const Inputs *inputs = c.files[0] ? file : &generated;
    g_autoptr(Job) job = api->prepare(whole->device, &trial->caps, trial->plan, NULL);
    Dispatch dispatch = {0};
    if (!job || !api->upload(job, (const uint32_t *const *)inputs->words, NULL) ||
        !api->dispatch(job, &dispatch, NULL))
        return false;
    // A first run may include faults and late compiling, which a short one would magnify.
    double first_ms = dispatch.wall_ms;
    if (first_ms < 100 && !api->dispatch(job, &dispatch, NULL))
        return false;
    forecast_learn(trial, MIN(first_ms, dispatch.wall_ms));
    return true;
}

void forecast_check(Trial *trial, double limit_ms)
{
    size_t n = trial->c.problem.n;
    size_t work = 0;
    for (size_t i = 0; i < trial->plan->steps->len; i++)
        work += step_work(trial->plan, plan_step_at(trial->plan, i));
    if (trial->status != STATUS_PASS || n <= ALWAYS_RUN || work <= SURELY_QUICK ||
        trial->c.backend == BACKEND_CPU)
        return;

    g_autoptr(Dataset) file = trial->c.files[0] ? dataset_get(&trial->c, NULL) : NULL;
    if (trial->c.files[0] && !file)
        return;
    const Measured *measured = find(trial);
    // A larger trial is worth its time while it is cheap beside the limit.
    while (measured->n == 0 || predict(measured, n) > limit_ms) {
        size_t next = MAX(GROWTH * measured->n, FIRST_TRIAL);
        if (measured->n > 0 && (next >= n || predict(measured, next) > MIN(limit_ms / 2, 1000))) {
            trial->status = STATUS_SKIPPED;
            trial->reason = g_strdup_printf(
                "predicted to take %.3g s a dispatch, from %.3g ms at n = %zu; the limit is %.3g s",
                predict(measured, n) / 1e3, measured->ms, measured->n, limit_ms / 1e3);
            return;
        }
        if (!try_size(trial, file ? &file->inputs : NULL, next))
            return;
    }
}
