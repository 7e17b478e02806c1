// Records a plan's steps and submits them. WebGPU puts the barriers between them itself.
#include "backends/webgpu/job.h"

static void launch(const WebgpuJob *job, size_t index)
{
    const Step *step = plan_step_at(job->base.plan, index);
    gpu_bind(job->steps[index].program->pipeline, job->steps[index].bind_group);
    if (!step->extent_from)
        gpu_dispatch(step->extent);
    else if (plan_knows_extent(job->base.plan, index))
        gpu_dispatch(MIN(job->read_back[0], step->extent));
    else
        gpu_dispatch_indirect(job->arrays[step->extent_from]);
}

// `work` counts that of the submission so far.
static void record_step(const WebgpuJob *job, size_t index, uint64_t *work)
{
    const Plan *plan = job->base.plan;
    const Step *step = plan_step_at(plan, index);
    if (step->kind == STEP_CLEAR)
        gpu_clear(job->arrays[step->target]);
    else if (step->kind == STEP_COPY)
        gpu_copy(job->arrays[step->bindings[0].array], 0, job->arrays[step->target],
                 array_bytes(plan, step->target));
    else if (step->kind == STEP_COMPUTE)
        launch(job, index);
    *work += step_work(plan, step);
    if (step->kind == STEP_SUBMIT || *work >= job_submission_work(&job->base)) {
        gpu_submit();
        *work = 0;
    }
}

// Wall time includes the recording, since WebGPU cannot submit the same commands twice.
bool webgpu_dispatch(Job *base, Dispatch *dispatch, GError **error)
{
    const WebgpuJob *job = (WebgpuJob *)base;
    const Plan *plan = base->plan;
    size_t total = (size_t)MAX(dispatch->repeats, 1) * plan->steps->len;
    double start = clock_ms();
    double waited_ms = 0;
    uint64_t work = 0;
    for (size_t done = 0; done < total; done++) {
        size_t index = done % plan->steps->len;
        const Step *step = plan_step_at(plan, index);
        if (step->kind != STEP_READBACK) {
            record_step(job, index, &work);
            continue;
        }
        double reading = clock_ms();
        if (!webgpu_read(base, step->target, job->read_back,
                         plan_array_at(plan, step->target)->words, error))
            return false;
        waited_ms += clock_ms() - reading;
        work = 0;
    }
    gpu_submit();
    dispatch->submit_ms = clock_ms() - start - waited_ms;
    bool finished =
        dispatch->no_wait || webgpu_check(gpu_finish(base->defers_errors), "dispatching", error);
    dispatch->wall_ms = clock_ms() - start;
    dispatch->device_ms = -1;
    job_note_speed(base, dispatch);
    return finished;
}
