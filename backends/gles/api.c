// The function table that all GLES backends share: makes and frees devices and jobs.
#include "backends/gles/job.h"
#include "backends/gles/statistics.h"

extern const Api gles_api;

GlesRecorder *gles_recorder;

#define DECLARE(id, ...) extern const GlesTechnique id##_technique;
#define IF_ON_GLES(id, name, api, runs_compute, ...)                                               \
    (api) == API_GLES && !(IN_BROWSER && (runs_compute)) ? &id##_technique : NULL,
BACKEND_TABLE(DECLARE)
static const GlesTechnique *const techniques[] = {BACKEND_TABLE(IF_ON_GLES)};

static Device *gles_open(const DeviceOptions *options, GError **error)
{
    double start = clock_ms();
    GlesDevice *device = device_new(&gles_api, sizeof *device, options);
    g_autoptr(Device) base = &device->base;
    device->programs = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, gles_program_free);
    if (!gles_device_open(device, error))
        return NULL;
    for (BackendId backend = 0; backend < BACKEND_COUNT; backend++)
        if (techniques[backend] && techniques[backend]->open)
            device->technique_data[backend] = techniques[backend]->open(device);
    if (!gles_check(device, "opening the device", error))
        return NULL;
    base->context_ms = clock_ms() - start;
    return g_steal_pointer(&base);
}

static void gles_close(Device *base)
{
    GlesDevice *device = (GlesDevice *)base;
    g_hash_table_unref(device->programs);
    gles_context_close(&device->context);
    for (BackendId backend = 0; backend < BACKEND_COUNT; backend++)
        g_free(device->technique_data[backend]);
    g_free(device->debug_message);
}

static Caps gles_caps(const Device *device, BackendId backend)
{
    Caps caps = techniques[backend]->caps((const GlesDevice *)device);
    caps.backend = backend;
    return caps;
}

// The device owns the program, and keeps it for later plans.
static GlesProgram *find_or_link(GlesJob *job, const Step *step, GError **error)
{
    g_autofree char *defines = job->technique->defines(job, step);
    g_autofree char *key =
        g_strdup_printf("%d %p %s", job->caps.backend, (void *)step->body, defines);
    GlesProgram *program = g_hash_table_lookup(job->device->programs, key);
    if (program)
        return program;

    program = g_new0(GlesProgram, 1);
    program->name = glCreateProgram();
    program->notes = g_ptr_array_new_with_free_func(g_free);
    gles_collect_notes(job->device, program->notes);
    bool linked = job->technique->link(job, step, defines, program, error);
    // A driver may go on compiling in the background, which this waits for.
    double start = clock_ms();
    gles_collect_notes(job->device, NULL);
    program->compile_ms += clock_ms() - start;
    if (!linked) {
        gles_program_free(program);
        return NULL;
    }
    g_hash_table_insert(job->device->programs, g_steal_pointer(&key), program);
    return program;
}

// A compute kernel may take an index from any array, and a GPU checks no bounds. Its new buffers
// may hold anything; software drivers check, so there only what the plan clears is zeroed.
static void zero_before(GlesJob *job, size_t step, bool all)
{
    for (ArrayId id = 1; all && id <= job->base.plan->arrays->len; id++)
        gles_fill(&job->arrays[id], 0);
    for (size_t i = 0; i < step; i++)
        if (plan_step_at(job->base.plan, i)->kind == STEP_CLEAR)
            gles_issue(job, i);
    glFinish();
}

// Drivers finish compiling at the first draw, so a program is not ready until it has run.
static bool compile(GlesJob *job, GError **error)
{
    const Plan *plan = job->base.plan;
    bool unwritten = !job->caps.software;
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
                zero_before(job, i, unwritten);
            unwritten = false;
            gles_collect_notes(job->device, program->notes);
            double start = clock_ms();
            gles_issue(job, i);
            gles_finish(&job->arrays[plan_step_at(plan, i)->target]);
            program->compile_ms += clock_ms() - start;
            gles_collect_notes(job->device, NULL);
            program->has_run = true;
        }
        if (g_hash_table_add(counted, program))
            job->base.compile_ms += program->compile_ms;
    }
    return gles_check(job->device, "compiling", error);
}

static void gles_release(Job *base)
{
    GlesJob *job = (GlesJob *)base;
    if (job->technique->release)
        job->technique->release(job);
    for (ArrayId id = 1; id <= base->plan->arrays->len; id++)
        gles_array_destroy(&job->arrays[id]);
    glDeleteBuffers(1, &job->pack_buffer);
    glDeleteBuffers(1, &job->staging);
    g_free(job->arrays);
    g_free(job->programs);
    g_free(job->read_back);
    g_free(job);
}

GlesJob *gles_job_new(GlesDevice *device, const Caps *caps, Plan *plan)
{
    GlesJob *job = g_new(GlesJob, 1);
    *job = (GlesJob){
        .base = {.device = &device->base, .plan = plan},
        .device = device,
        .caps = *caps,
        .technique = techniques[caps->backend],
        .arrays = g_new0(GlesArray, plan->arrays->len + 1),
        .read_back = g_new(uint32_t, plan_longest_target(plan, STEP_READBACK)),
        .programs = g_new0(GlesProgram *, plan->steps->len),
    };
    for (ArrayId id = 1; id <= plan->arrays->len; id++)
        job->arrays[id] = (GlesArray){.spec = plan_array_at(plan, id), .fields = 1};
    return job;
}

bool gles_job_allocate(GlesJob *job, GError **error)
{
    return job->technique->create_arrays(job, error) && gles_create_staging(job, error);
}

static Job *gles_prepare(Device *base, const Caps *caps, Plan *plan, GError **error)
{
    GlesDevice *device = (GlesDevice *)base;
    const GlesTechnique *technique = techniques[caps->backend];
    if (technique->before_prepare)
        technique->before_prepare(device, caps->backend, plan);
    GlesJob *job = gles_job_new(device, caps, plan);
    double start = clock_ms();
    bool allocated = gles_job_allocate(job, error);
    glFinish();
    job->base.alloc_ms = clock_ms() - start;
    if (!allocated || !compile(job, error)) {
        gles_release(&job->base);
        return NULL;
    }
    return &job->base;
}

static void gles_shader_files(Job *base, size_t step, GHashTable *files)
{
    static char *const extensions[STAGE_COUNT] = {"vert", "frag", "comp"};
    const GlesProgram *program = ((GlesJob *)base)->programs[step];
    for (size_t i = 0; i < STAGE_COUNT; i++)
        if (program->sources[i])
            g_hash_table_insert(files, extensions[i],
                                g_bytes_new(program->sources[i], strlen(program->sources[i])));
}

static void gles_shader_statistics(Job *base, size_t step, ShaderStatistics *statistics)
{
    const GPtrArray *notes = ((GlesJob *)base)->programs[step]->notes;
    for (size_t i = 0; i < notes->len; i++)
        gles_statistics_add(statistics, notes->pdata[i]);
}

const Api gles_api = {
    .enumerate = gles_enumerate,
    .open = gles_open,
    .close = gles_close,
    .caps = gles_caps,
    .prepare = gles_prepare,
    .release = gles_release,
    .upload = gles_upload,
    .poison = gles_poison,
    .dispatch = gles_dispatch,
    .readback = gles_readback,
    .shader_files = gles_shader_files,
    .shader_statistics = gles_shader_statistics,
    .export = gles_export,
};
