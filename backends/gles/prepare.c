#include "backends/gles/prepare.h"

#include "backends/gles/dispatch.h"

// The device owns the program, and keeps it for later plans.
static GlesProgram *find_or_link(GlesJob *job, const Step *step, GError **error)
{
    g_autofree char *defines = job->technique->defines(job, step);
    g_autofree char *key = g_strdup_printf("%d %p %s", job->backend, (void *)step->body, defines);
    GlesProgram *program = g_hash_table_lookup(job->device->programs, key);
    if (program)
        return program;

    program = g_new0(GlesProgram, 1);
    program->name = glCreateProgram();
    if (!job->technique->link(job, step, defines, program, error)) {
        gles_program_free(program);
        return NULL;
    }
    g_hash_table_insert(job->device->programs, g_steal_pointer(&key), program);
    return program;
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
        GlesProgram *program = job->programs[i] = find_or_link(job, plan_step_at(plan, i), error);
        if (!program)
            return false;
        if (!program->has_run) {
            for (ArrayId id = 1; id <= plan->arrays->len; id++)
                job->arrays[id].texture_stale = false; // copies are no part of compiling
            if (plan_step_at(plan, i)->kind == STEP_COMPUTE)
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
    GlesDevice *device = (GlesDevice *)base;
    const GlesTechnique *technique = device->techniques[caps->backend];
    if (technique->before_prepare)
        technique->before_prepare(device, caps->backend, plan);
    GlesJob *job = g_new(GlesJob, 1);
    *job = (GlesJob){
        .base = {.device = base, .plan = plan},
        .device = device,
        .backend = caps->backend,
        .technique = technique,
        .software = caps->software,
        .arrays = g_new0(GlesArray, plan->arrays->len + 1),
        .read_back = g_new(uint32_t, plan_read_back_words(plan)),
        .programs = g_new0(GlesProgram *, plan->steps->len),
    };
    for (ArrayId id = 1; id <= plan->arrays->len; id++)
        job->arrays[id] = (GlesArray){.spec = plan_array_at(plan, id), .fields = 1};
    double start = clock_ms();
    bool allocated = technique->create_arrays(job, caps, error);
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
    if (job->technique->release)
        job->technique->release(job);
    for (ArrayId id = 1; id <= base->plan->arrays->len; id++)
        gles_array_destroy(&job->arrays[id]);
    glDeleteBuffers(1, &job->pack_buffer);
    g_free(job->arrays);
    g_free(job->programs);
    g_free(job->read_back);
    g_free(job);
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
