#include "bench/execute/case_run.h"

#include "kernels/map/custom/custom.h"

#include <math.h>

// NaN as floats, and unlike each other in every byte.
#define FIRST_POISON 0x7FC5A5A5U
#define LATER_POISON 0xFFF3C3C3U

enum { HOST_BYTES_A_CASE_BYTE = 4 };

uint64_t plan_bytes(const Plan *plan)
{
    uint64_t words = 0;
    for (ArrayId id = 1; id <= plan->arrays->len; id++)
        words += plan_array_at(plan, id)->words;
    return words * sizeof(uint32_t);
}

CaseRun *case_run_new(Device *device, const Case *c, const TuningEntry *tuning)
{
    CaseRun *run = g_new(CaseRun, 1);
    *run = (CaseRun){
        .c = *c,
        .device = device,
        .caps = caps_narrowed(device->api->caps(device, c->backend), c->caps),
        .tuning = tuning,
        .max_error = -1,
        .predicted_ms = NAN,
    };
    run->choice = choice_default(c->op, c->variant, &c->problem, &run->caps);
    if (tuning)
        tuning_apply(tuning, c, &run->choice);
    run->plan = choice_plan(&run->choice, &c->problem, &run->caps);
    if (run->plan->lacks) {
        run->status = STATUS_UNSUPPORTED;
        run->reason = g_strdup(run->plan->lacks);
    }
    return run;
}

void case_run_free(CaseRun *run)
{
    if (!run)
        return;
    job_release(run->job);
    plan_free(run->plan);
    dataset_unref(run->dataset);
    dataset_unref(run->other);
    g_free(run->output);
    g_free(run->reason);
    g_free(run);
}

bool case_run_stop(CaseRun *run, GError *error)
{
    bool lacks = g_error_matches(error, BACKEND_ERROR, BACKEND_ERROR_UNSUPPORTED);
    run->status = lacks ? STATUS_UNSUPPORTED : STATUS_ERROR;
    const UserKernel *kernel = run->c.problem.kernel;
    run->reason = kernel ? kernel_locate_errors(kernel, error->message) : NULL;
    run->error_kind = run->reason ? ERROR_OF_KERNEL : ERROR_OF_DEVICE;
    if (!run->reason)
        run->reason = g_strdup(error->message);
    g_error_free(error);
    return false;
}

// Better a clear refusal than the out-of-memory killer.
bool case_run_fits_memory(const CaseRun *run, GError **error)
{
    uint64_t needed = HOST_BYTES_A_CASE_BYTE * case_bytes(&run->c);
    // A heat map's reference is doubles, and is made for two inputs from a copy of itself.
    if (run->c.op->takes_radius)
        needed += HOST_BYTES_A_CASE_BYTE * sizeof(float) * (uint64_t)run->plan->output_words;
    const UserKernel *kernel = run->c.problem.kernel;
    size_t plans = kernel && kernel_needs_trial(kernel, &run->caps) ? 2 : 1;
    // Feedback keeps an array as a buffer and as a texture.
    if (run->device->info.kind != DEVICE_DISCRETE)
        needed += plans * plan_bytes(run->plan) * (run->c.backend == BACKEND_FEEDBACK ? 2 : 1);
    uint64_t available =
        needed < LARGE_BYTES || !run->available_bytes ? needed : run->available_bytes();
    if (needed > available)
        g_set_error(error, BACKEND_ERROR, BACKEND_ERROR_UNSUPPORTED,
                    "needs about %zu MiB of host memory, and %zu MiB is available",
                    (size_t)(needed >> 20), (size_t)(available >> 20));
    return needed <= available;
}

bool case_run_prepare(CaseRun *run)
{
    GError *error = NULL;
    if (run->status != STATUS_PASS)
        return false;
    if (case_run_fits_memory(run, &error))
        run->job = run->device->api->prepare(run->device, &run->caps, run->plan, &error);
    if (run->job)
        run->dataset = dataset_get(&run->c, &error);
    if (!run->dataset)
        return case_run_stop(run, error);
    run->input = run->dataset->summary;
    run->output = g_new(uint32_t, run->plan->output_words);
    return true;
}

static bool poison(const CaseRun *run, bool every_array, uint32_t word, GError **error)
{
    for (size_t i = 0; i < run->plan->output_words; i++)
        run->output[i] = word;
    for (ArrayId id = 1; id <= run->plan->arrays->len; id++) {
        bool scratch = plan_array_at(run->plan, id)->role == ARRAY_SCRATCH;
        if ((plan_is_output(run->plan, id) || (every_array && scratch)) &&
            !run->device->api->poison(run->job, id, word, error))
            return false;
    }
    return true;
}

// A later run keeps the inputs and the scratch arrays as the run before left them.
static bool checked_run(CaseRun *run, const Dataset *dataset, const char *occasion)
{
    const Api *api = run->device->api;
    bool first = run->resident != dataset;
    GError *error = NULL;
    Dispatch dispatch = {0};
    if (run->status != STATUS_PASS)
        return false;
    if (!poison(run, first, first ? FIRST_POISON : LATER_POISON, &error) ||
        (first && !api->upload(run->job, inputs_words(&dataset->inputs), &error)) ||
        !api->dispatch(run->job, &dispatch, &error) ||
        !api->readback(run->job, run->output, &error))
        return case_run_stop(run, error);
    if (!run->checked)
        run->first_ms = fmax(dispatch.wall_ms, run->clock.step_ms);
    run->resident = dataset;
    return case_run_compare(run, dataset, occasion);
}

bool case_run_compare(CaseRun *run, const Dataset *dataset, const char *occasion)
{
    run->checked = dataset;
    if (run->c.problem.kernel)
        kernel_allow_for_sums(run->c.problem.kernel, run->trial.magnitudes, &dataset->reference);
    Comparison comparison = reference_compare(&dataset->reference, run->output);
    run->max_error = MAX(run->max_error, comparison.max_error);
    if (comparison.wrong) {
        g_autofree char *what = comparison_describe(comparison, &dataset->reference, run->output);
        run->status = STATUS_FAIL;
        run->reason = g_strconcat(what, occasion, NULL);
    }
    return !comparison.wrong;
}

// A driver that ends loops early says nothing, and a user's kernel may have no reference.
static bool try_kernel(CaseRun *run)
{
    const Problem *problem = &run->c.problem;
    if (run->status != STATUS_PASS || !problem->kernel ||
        !kernel_needs_trial(problem->kernel, &run->caps))
        return true;
    const Api *api = run->device->api;
    GError *error = NULL;
    g_autoptr(Plan) plan = kernel_trial_plan(problem, &run->caps);
    g_autoptr(Job) job = api->prepare(run->device, &run->caps, plan, &error);
    g_autofree uint32_t *output = g_new(uint32_t, plan->output_words);
    if (!job || !api->upload(job, inputs_words(&run->dataset->inputs), &error) ||
        !api->dispatch(job, &(Dispatch){0}, &error) || !api->readback(job, output, &error))
        return case_run_stop(run, error);
    run->trial = kernel_trial_read(problem->kernel, plan, output);
    return !run->trial.is_capped ||
           case_run_stop(run, g_error_new(BACKEND_ERROR, BACKEND_ERROR_UNSUPPORTED,
                                          "the kernel reaches this driver's cap on loops, which on "
                                          "llvmpipe and lavapipe is 65,535 iterations in all for "
                                          "one element"));
}

bool case_run_check_first(CaseRun *run)
{
    return try_kernel(run) && checked_run(run, run->dataset, "");
}

bool case_run_check_last(CaseRun *run, bool keeps_arrays)
{
    for (unsigned i = 0; i < MAX(run->c.runs, 1); i++)
        if (!checked_run(run, run->dataset, ", in a later run; the first was right"))
            return false;
    if (!needs_whole_numbers(&run->c))
        return true;
    const char *occasion = ", on whole numbers, whose sums must be exact";
    if (!keeps_arrays) {
        dataset_unref(run->dataset);
        run->resident = NULL;
        run->checked = run->dataset = dataset_whole(run->c);
        return checked_run(run, run->dataset, occasion);
    }

    // The case's own output is kept, unless this one is the failure.
    dataset_unref(run->other);
    run->other = dataset_whole(run->c);
    g_autofree uint32_t *own = run->output;
    run->output = g_new(uint32_t, run->plan->output_words);
    if (!checked_run(run, run->other, occasion))
        return false;
    g_free(run->output);
    run->output = g_steal_pointer(&own);
    run->checked = run->dataset;
    return true;
}

GHashTable *case_run_shader_files(const CaseRun *run, size_t step)
{
    GHashTable *files =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_bytes_unref);
    run->device->api->shader_files(run->job, step, files);
    return files;
}
