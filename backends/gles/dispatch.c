// Issues a plan's steps, and hands those with a shader to the technique.
#include "backends/gles/job.h"

// Tiling GPUs hold all the geometry of a render pass in a bounded buffer. A software rasteriser
// can start on a few points while the next are set up, and they stay in its cache.
size_t gles_max_points(const GlesJob *job)
{
    return job->caps.software ? 2048 : 1 << 20;
}

// Bounds each submission for GPU watchdogs, and each render pass's geometry for tiling GPUs.
// It comes before a draw, since zink 22.3 never signals a fence that directly follows a flush.
void gles_flush_if_full(GlesJob *job, size_t work, size_t points)
{
    if (job->unflushed_work >= SUBMISSION_WORK || job->unflushed_points >= gles_max_points(job)) {
        glFlush();
        job->unflushed_work = job->unflushed_points = 0;
    }
    job->unflushed_work += work;
    job->unflushed_points += points;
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
        gles_copy_bytes(job->arrays[step->bindings[0].array].buffers[0], target->buffers[0], 0,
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
    job->unflushed_work = job->unflushed_points = 0;

    double start = clock_ms();
    if (timed)
        glBeginQuery(GL_TIME_ELAPSED_EXT, job->device->timer);
    for (unsigned repeat = 0; repeat < MAX(dispatch->repeats, 1); repeat++)
        for (size_t i = 0; i < plan->steps->len; i++)
            gles_issue(job, i);
    if (timed)
        glEndQuery(GL_TIME_ELAPSED_EXT);
    // On zink 22.3, a glFinish that follows a glFlush returns before the work is done.
    GLsync done = dispatch->no_wait ? NULL : glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
    glFlush();
    dispatch->submit_ms = clock_ms() - start;
    if (done)
        gles_wait(done);
    dispatch->wall_ms = clock_ms() - start;
    dispatch->device_ms = timed ? read_timer(job->device) : -1;
    return gles_check(job->device, "dispatching", error);
}
