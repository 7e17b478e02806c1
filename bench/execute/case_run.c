#include "bench/execute/case_run.h"

#include "bench/cases/tuning.h"
#include "bench/system/memory.h"
#include "kernels/custom/custom.h"

#include <malloc.h>

// NaN as floats, and unlike each other in every byte.
#define FIRST_POISON 0x7FC5A5A5U
#define LATER_POISON 0xFFF3C3C3U

enum { HOST_BYTES_A_CASE_BYTE = 4, LARGE_BYTES = 16 << 20 };

size_t plan_bytes(const Plan *plan)
{
    size_t words = 0;
    for (ArrayId id = 1; id <= plan->arrays->len; id++)
        words += plan_array_at(plan, id)->words;
    return words * sizeof(uint32_t);
}

Trial *trial_new(Device *device, const Case *c, json_t *tuning)
{
    Trial *trial = g_new(Trial, 1);
    *trial = (Trial){*c, device, caps_narrowed(device->api->caps(device, c->backend), c->caps),
                     json_incref(tuning), .max_error = -1};
    trial->choice = choice_default(c->op, c->variant, &c->problem, &trial->caps);
    if (tuning)
        tuning_apply(tuning, c, &trial->choice);
    trial->plan = choice_plan(&trial->choice, &c->problem, &trial->caps);
    if (trial->plan->lacks) {
        trial->status = STATUS_UNSUPPORTED;
        trial->reason = g_strdup(trial->plan->lacks);
    }
    return trial;
}

void trial_free(Trial *trial)
{
    if (!trial)
        return;
    bool large = trial->job && plan_bytes(trial->plan) >= LARGE_BYTES;
    job_release(trial->job);
    plan_free(trial->plan);
    json_decref(trial->tuning);
    dataset_unref(trial->dataset);
    dataset_unref(trial->other);
    g_free(trial->output);
    g_free(trial->reason);
    g_free(trial);
    // Several workers live side by side, so one should not sit on what a large case has freed.
    if (large)
        malloc_trim(0);
}

bool trial_stop(Trial *trial, GError *error)
{
    bool lacks = g_error_matches(error, BACKEND_ERROR, BACKEND_ERROR_UNSUPPORTED);
    trial->status = lacks ? STATUS_UNSUPPORTED : STATUS_ERROR;
    const UserKernel *kernel = trial->c.problem.kernel;
    trial->reason = kernel ? kernel_locate_errors(kernel, error->message) : NULL;
    if (!trial->reason)
        trial->reason = g_strdup(error->message);
    g_error_free(error);
    return false;
}

// Better a clear refusal than the out-of-memory killer.
static bool fits_memory(const Trial *trial, GError **error)
{
    size_t needed = HOST_BYTES_A_CASE_BYTE * case_bytes(&trial->c);
    const UserKernel *kernel = trial->c.problem.kernel;
    size_t plans = kernel && kernel->has_loop ? 2 : 1; // see loops_finish
    // Feedback keeps an array as a buffer and as a texture.
    if (trial->device->info.kind != DEVICE_DISCRETE)
        needed += plans * plan_bytes(trial->plan) * (trial->c.backend == BACKEND_FEEDBACK ? 2 : 1);
    size_t available = needed < LARGE_BYTES ? needed : memory_available_bytes();
    if (needed > available)
        g_set_error(error, BACKEND_ERROR, BACKEND_ERROR_UNSUPPORTED,
                    "needs about %zu MiB of host memory, and %zu MiB is available", needed >> 20,
                    available >> 20);
    return needed <= available;
}

bool trial_prepare(Trial *trial)
{
    GError *error = NULL;
    if (trial->status != STATUS_PASS)
        return false;
    if (fits_memory(trial, &error))
        trial->job = trial->device->api->prepare(trial->device, &trial->caps, trial->plan, &error);
    if (trial->job)
        trial->dataset = dataset_get(&trial->c, &error);
    if (!trial->dataset)
        return trial_stop(trial, error);
    trial->output = g_new(uint32_t, trial->plan->output_words);
    return true;
}

static bool poison(const Trial *trial, bool every_array, uint32_t word, GError **error)
{
    for (size_t i = 0; i < trial->plan->output_words; i++)
        trial->output[i] = word;
    for (ArrayId id = 1; id <= trial->plan->arrays->len; id++) {
        bool scratch = plan_array_at(trial->plan, id)->role == ARRAY_SCRATCH;
        if ((id == trial->plan->output || (every_array && scratch)) &&
            !trial->device->api->poison(trial->job, id, word, error))
            return false;
    }
    return true;
}

// A later run keeps the inputs and the scratch arrays as the run before left them.
static bool checked_run(Trial *trial, const Dataset *dataset, const char *occasion)
{
    const Api *api = trial->device->api;
    bool first = trial->resident != dataset;
    GError *error = NULL;
    Dispatch dispatch = {0};
    if (trial->status != STATUS_PASS)
        return false;
    if (!poison(trial, first, first ? FIRST_POISON : LATER_POISON, &error) ||
        (first &&
         !api->upload(trial->job, (const uint32_t *const *)dataset->inputs.words, &error)) ||
        !api->dispatch(trial->job, &dispatch, &error) ||
        !api->readback(trial->job, trial->output, &error))
        return trial_stop(trial, error);
    if (!trial->checked)
        trial->first_ms = dispatch.wall_ms;
    trial->resident = dataset;
    return trial_compare(trial, dataset, occasion);
}

bool trial_compare(Trial *trial, const Dataset *dataset, const char *occasion)
{
    trial->checked = dataset;
    Comparison comparison = reference_compare(&dataset->reference, trial->output);
    trial->max_error = MAX(trial->max_error, comparison.max_error);
    if (comparison.wrong) {
        g_autofree char *what = comparison_describe(comparison, &dataset->reference, trial->output);
        trial->status = STATUS_FAIL;
        trial->reason = g_strconcat(what, occasion, NULL);
    }
    return !comparison.wrong;
}

// A driver that ends loops early says nothing, and a user's kernel may have no reference.
static bool loops_finish(Trial *trial)
{
    const Problem *problem = &trial->c.problem;
    if (trial->status != STATUS_PASS || !problem->kernel || !problem->kernel->has_loop)
        return true;
    const Api *api = trial->device->api;
    GError *error = NULL;
    g_autoptr(Plan) plan = kernel_loop_probe(problem, &trial->caps);
    g_autoptr(Job) job = api->prepare(trial->device, &trial->caps, plan, &error);
    if (!job || !api->upload(job, (const uint32_t *const *)trial->dataset->inputs.words, &error) ||
        !api->dispatch(job, &(Dispatch){0}, &error) || !api->readback(job, trial->output, &error))
        return trial_stop(trial, error);
    for (size_t i = 0; i < problem->n; i++)
        if (trial->output[i] == LOOP_CAP_MARK)
            return trial_stop(trial, g_error_new(BACKEND_ERROR, BACKEND_ERROR_UNSUPPORTED,
                                                 "the kernel reaches this driver's cap on loops, "
                                                 "which on llvmpipe and lavapipe is 65,535 "
                                                 "iterations in all for one element"));
    return true;
}

bool trial_first_run(Trial *trial)
{
    return loops_finish(trial) && checked_run(trial, trial->dataset, "");
}

bool trial_last_runs(Trial *trial)
{
    for (unsigned run = 0; run < MAX(trial->c.runs, 1); run++)
        if (!checked_run(trial, trial->dataset, ", in a later run; the first was right"))
            return false;
    dataset_unref(trial->other);
    trial->other = dataset_whole(trial->dataset);
    if (!trial->other)
        return true;

    // The case's own output is kept for the record, unless this one is the failure.
    g_autofree uint32_t *own = trial->output;
    trial->output = g_new(uint32_t, trial->plan->output_words);
    if (!checked_run(trial, trial->other, ", on whole numbers, whose sums must be exact"))
        return false;
    g_free(trial->output);
    trial->output = g_steal_pointer(&own);
    trial->checked = trial->dataset;
    return true;
}
