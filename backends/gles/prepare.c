// The life of one plan on a GLES device.
#include "backends/gles/internal.h"

enum { MAX_DRAW_VERTICES = 1 << 20, VERTEX_ID_TRIAL = 1 << 14, MIN_DRAW_VERTICES = 64 };

// Some drivers restart gl_VertexID part-way through a long draw, with no error. Draws are kept
// as short as the run that counted rightly. Each technique tries for itself, at its first plan,
// so that a crash in one costs no other. If the trial fails, the cases will say why.
static void measure_vertex_ids(GlesDevice *device, BackendId backend)
{
    device->max_draw_vertices[backend] = MAX_DRAW_VERTICES;
    g_autoptr(Plan) plan = plan_new();
    ArrayId ids = plan_array(plan, (PlanArray){"ids", .words = VERTEX_ID_TRIAL, .group = 1});
    plan_add(plan, &(Step){STEP_GATHER, ids, .shader = "gles/shaders/vertex_id.glsl"});
    plan_output(plan, ids, VERTEX_ID_TRIAL);

    Caps caps = device->base.api->caps(&device->base, backend);
    caps.software = false; // hardware gets the longest draws
    g_autofree uint32_t *seen = g_new0(uint32_t, VERTEX_ID_TRIAL);
    g_autoptr(Job) job = gles_prepare(&device->base, &caps, plan, NULL);
    if (!job || !gles_poison(job, ids, 0, NULL) || !gles_dispatch(job, &(Dispatch){0}, NULL) ||
        !gles_readback(job, seen, NULL))
        return;
    unsigned right = 1;
    while (right < VERTEX_ID_TRIAL && seen[right] == right)
        right++;
    if (right < VERTEX_ID_TRIAL && right >= MIN_DRAW_VERTICES)
        device->max_draw_vertices[backend] = 1U << (g_bit_storage(right) - 1);
}

static void limit_draws(GlesDevice *device, BackendId backend, Plan *plan)
{
    if ((backend != BACKEND_FEEDBACK && backend != BACKEND_SCATTER) || plan_passes(plan) == 0)
        return;
    if (!device->max_draw_vertices[backend])
        measure_vertex_ids(device, backend);
    if (device->max_draw_vertices[backend] < MAX_DRAW_VERTICES) {
        g_autofree char *choice =
            g_strdup_printf("draws of %u vertices", device->max_draw_vertices[backend]);
        plan_note_path(plan, choice);
    }
}

// A compute kernel may take an index from an array that the plan clears.
static void clear_before(GlesJob *job, size_t step)
{
    for (size_t i = 0; i < step; i++)
        if (plan_step_at(job->base.plan, i)->kind == STEP_CLEAR)
            gles_issue(job, i, 0);
    glFinish();
}

// Drivers finish compiling at the first draw, so a program is not ready until it has run.
static bool compile(GlesJob *job, GError **error)
{
    const Plan *plan = job->base.plan;
    g_autoptr(GHashTable) counted = g_hash_table_new(NULL, NULL);
    for (size_t i = 0; i < plan->steps->len; i++) {
        if (!plan_step_at(plan, i)->shader)
            continue;
        GlesProgram *program = job->programs[i] = gles_program(job, plan_step_at(plan, i), error);
        if (!program)
            return false;
        if (!program->has_run) {
            for (ArrayId id = 1; id <= plan->arrays->len; id++)
                job->arrays[id].texture_stale = false; // copies are no part of compiling
            if (job->backend == BACKEND_GLES_COMPUTE)
                clear_before(job, i);
            double start = clock_ms();
            gles_issue(job, i, 1);
            glFinish();
            program->compile_ms += clock_ms() - start;
            program->has_run = true;
        }
        if (g_hash_table_add(counted, program))
            job->base.compile_ms += program->compile_ms;
    }
    return gles_check(job->device, "compiling", error);
}

Job *gles_prepare(Device *base, const Caps *caps, Plan *plan, GError **error)
{
    limit_draws((GlesDevice *)base, caps->backend, plan);
    GlesJob *job = g_new(GlesJob, 1);
    *job = (GlesJob){
        .base = {.device = base, .plan = plan},
        .device = (GlesDevice *)base,
        .backend = caps->backend,
        .software = caps->software,
        .read_back = g_new(uint32_t, plan_read_back_words(plan)),
        .programs = g_new0(GlesProgram *, plan->steps->len),
    };
    double start = clock_ms();
    bool allocated = gles_arrays_create(job, caps, error);
    glFinish();
    job->base.alloc_ms = clock_ms() - start;
    if (!allocated || !compile(job, error)) {
        gles_release(&job->base);
        return NULL;
    }
    return &job->base;
}

void gles_release(Job *base)
{
    GlesJob *job = (GlesJob *)base;
    gles_arrays_destroy(job);
    g_free(job->programs);
    g_free(job->read_back);
    g_free(job);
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
            gles_issue(job, i, plan_step_at(plan, i)->extent);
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

void gles_shader_files(Job *base, size_t step, GHashTable *files)
{
    const GlesProgram *program = ((GlesJob *)base)->programs[step];
    char *const stages[][2] = {
        {"vert", program->vertex}, {"frag", program->fragment}, {"comp", program->compute}};
    for (size_t i = 0; i < G_N_ELEMENTS(stages); i++)
        if (stages[i][1])
            g_hash_table_insert(files, stages[i][0],
                                g_bytes_new(stages[i][1], strlen(stages[i][1])));
}
