// Issues a plan's steps, and hands those with a shader to the technique.
#include "backends/gles/job.h"

// Only ever before a draw, since zink 22.3 never signals a fence that directly follows a flush.
static void flush(GlesJob *job)
{
    glFlush();
    job->unflushed_work = 0;
    job->unflushed_geometry = 0;
}

// Bounds each submission for GPU watchdogs, and each render pass's geometry for tiling GPUs.
void gles_flush_if_full(GlesJob *job, uint64_t work, double geometry)
{
    bool too_long =
        job->unflushed_work > 0 && job->unflushed_work + work > job_submission_work(&job->base);
    if (too_long || job->unflushed_geometry >= 1)
        flush(job);
    job->unflushed_work += work;
    job->unflushed_geometry += geometry;
}

void gles_issue(GlesJob *job, size_t step_index)
{
    const Step *step = plan_step_at(job->base.plan, step_index);
    GlesArray *target = &job->arrays[step->target];
    if (step->kind == STEP_SUBMIT) {
        glFlush();
        return;
    }
    if (step->kind == STEP_READBACK) {
        gles_read(job, target, job->read_back, target->spec->words);
        return;
    }
    if (step->kind == STEP_CLEAR && job->technique->clear) {
        job->technique->clear(job, target);
    } else if (step->kind == STEP_CLEAR) {
        gles_fill(target, 0);
    } else if (step->kind == STEP_COPY) {
        gles_copy_bytes(job->arrays[step->bindings[0].array].buffers[0], 0, target->buffers[0], 0,
                        target->spec->words * sizeof(uint32_t));
    } else {
        job->technique->pass(
            &(GlesPass){.job = job,
                        .index = step_index,
                        .step = step,
                        .program = job->programs[step_index],
                        .target = target,
                        .extent = job->programs[step_index]->has_run ? step->extent : 1});
    }
    target->texture_stale = target->buffers[0] && target->texture;
}

static double read_timer(const GlesDevice *device)
{
    GLuint64 nanoseconds = 0;
    GLint disjoint = 0;
    device->get_query(device->timer, GL_QUERY_RESULT, &nanoseconds);
    glGetIntegerv(GL_GPU_DISJOINT_EXT, &disjoint);
    return disjoint ? -1 : (double)nanoseconds / 1e6;
}

bool gles_dispatch(Job *base, Dispatch *dispatch, GError **error)
{
    GlesJob *job = (GlesJob *)base;
    const Plan *plan = base->plan;
    bool timed = dispatch->use_timer && base->device->has_timer;
    // Repeats would share a render pass. A tiling GPU stores that once, and Mali does not shade
    // what is drawn over.
    bool separate =
        !job->caps.software && !runs_compute(&job->caps) && !job->technique->writes_buffers;
    job->unflushed_work = 0;
    job->unflushed_geometry = 0;

    double start = clock_ms();
    if (timed)
        glBeginQuery(GL_TIME_ELAPSED_EXT, job->device->timer);
    for (unsigned repeat = 0; repeat < MAX(dispatch->repeats, 1); repeat++) {
        if (repeat > 0 && separate)
            flush(job);
        for (size_t i = 0; i < plan->steps->len; i++)
            gles_issue(job, i);
    }
    if (timed)
        glEndQuery(GL_TIME_ELAPSED_EXT);
    GLsync done = dispatch->no_wait ? NULL : gles_fence();
    if (done || dispatch->no_wait) // a browser has no fence, and the read that waits flushes too
        glFlush();
    dispatch->submit_ms = clock_ms() - start;
    if (!dispatch->no_wait)
        gles_wait(done, &job->arrays[plan->output]);
    dispatch->wall_ms = clock_ms() - start;
    job_note_speed(base, dispatch);
    dispatch->device_ms = timed ? read_timer(job->device) : -1;
    return base->defers_errors || gles_check(job->device, "dispatching", error);
}
