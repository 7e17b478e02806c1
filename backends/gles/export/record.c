// Takes a copy of a job through its life with the recorder on: allocating, uploading, each step,
// and reading back.
#include "backends/gles/export/script.h"
#include "backends/glsl/intern.h"

static void name_object(Script *script, GLuint id, ArrayId array, const char *suffix, size_t index,
                        size_t count)
{
    Object *object = (Object *)script_object(script, id);
    if (!object)
        return;
    const char *stem = array ? export_array_name(script->job->base.plan, array) : "";
    g_autofree char *name = count > 1 ? g_strdup_printf("%s%s%zu", stem, suffix, index)
                                      : g_strconcat(stem, suffix, NULL);
    object->name = intern(name);
    object->array = array;
}

static void name_objects(Script *script)
{
    const GlesJob *job = script->job;
    for (ArrayId id = 1; id <= job->base.plan->arrays->len; id++) {
        const GlesArray *array = &job->arrays[id];
        name_object(script, array->texture, id, "_texture", 0, 1);
        for (unsigned i = 0; i < gles_buffer_count(array); i++)
            name_object(script, array->buffers[i], id, "_buffer", i, gles_buffer_count(array));
        for (size_t page = 0; array->framebuffers && page < array->pages; page++)
            name_object(script, array->framebuffers[page], id, "_target", page, array->pages);
    }
    name_object(script, job->staging, 0, "staging", 0, 1);
    name_object(script, job->pack_buffer, 0, "packed", 0, 1);
    size_t views = 0;
    for (unsigned i = 0; i < script->create->len; i++) {
        const Statement *made = statement_at(script->create, i);
        GLuint id = made->args[0].object->id;
        if (made->op == OP_view)
            name_object(script, id, made->args[2].object->array, "_view", views++, 2);
        else if (!made->args[0].object->name)
            name_object(script, id, 0, "zeros", 0, 1);
    }
}

static bool record_upload(const Script *script, GError **error)
{
    const Plan *plan = script->job->base.plan;
    size_t words = 0;
    for (ArrayId id = 1; id <= plan->arrays->len; id++)
        if (plan_array_at(plan, id)->role == ARRAY_INPUT)
            words = MAX(words, plan_array_at(plan, id)->words);
    g_autofree uint32_t *blank = g_new0(uint32_t, words);
    g_autofree const uint32_t **inputs = g_new(const uint32_t *, plan->arrays->len + 1);
    for (size_t i = 0; i <= plan->arrays->len; i++)
        inputs[i] = blank;
    return gles_upload(&script->job->base, inputs, error);
}

// The caller frees it.
static char *describe_step(const Recording *recording, const Step *step)
{
    static const char *const verbs[] = {[STEP_GATHER] = "writes",
                                        [STEP_SCATTER] = "blends into",
                                        [STEP_CLEAR] = "Clear",
                                        [STEP_COPY] = "to",
                                        [STEP_READBACK] = "Wait for, and read,"};
    Job *job = &recording->script->job->base;
    GString *text = g_string_new(NULL);
    if (step->shader)
        g_string_append(text, export_program(recording->export, job, recording->step));
    const char *separator = step->kind == STEP_COPY      ? "Copy "
                            : step->kind == STEP_COMPUTE ? " works on "
                                                         : " reads ";
    for (size_t i = 0; i < MAX_BINDINGS && step->bindings[i].array; i++, separator = ", ")
        g_string_append_printf(text, "%s%s", separator,
                               export_array_name(job->plan, step->bindings[i].array));
    if (step->kind == STEP_SUBMIT)
        g_string_append(text, "Hand the work so far to the device");
    else if (step->kind != STEP_COMPUTE)
        g_string_append_printf(text, "%s%s %s",
                               step->shader && step->bindings[0].array ? "; "
                               : text->len                             ? " "
                                                                       : "",
                               verbs[step->kind], export_array_name(job->plan, step->target));
    return g_string_free(g_string_append_c(text, '.'), false);
}

static void record_steps(Recording *recording)
{
    Script *script = recording->script;
    const Plan *plan = script->job->base.plan;
    for (recording->step = 0; recording->step < plan->steps->len; recording->step++) {
        const Step *step = plan_step_at(plan, recording->step);
        g_autofree char *comment = describe_step(recording, step);
        recording->list = ADD(script->dispatch, STEP, STRING(comment))->body = statements_new();
        recording->in_pass = step->shader != NULL;
        recording->words_read = 0;
        gles_issue(script->job, recording->step);
        if (step->kind == STEP_GATHER || step->kind == STEP_SCATTER)
            ADD(recording->list, end_pass, {0});
    }
    recording->in_pass = false;
}

static bool record_readback(Recording *recording, GError **error)
{
    Job *job = &recording->script->job->base;
    g_autofree uint32_t *places = g_new0(uint32_t, job->plan->output_words);
    recording->list = recording->script->read;
    recording->words_read = 0;
    if (!gles_readback(job, places, error))
        return false;
    add_takes(recording->list, places, job->plan->output_words);
    return true;
}

static bool record_all(Recording *recording, GError **error)
{
    Script *script = recording->script;
    recording->list = script->create;
    if (!gles_job_allocate(script->job, error))
        return false;
    name_objects(script);
    recording->list = script->upload;
    if (!record_upload(script, error))
        return false;
    record_steps(recording);
    return record_readback(recording, error);
}

bool script_record(Script *script, const GlesJob *job, Export *export, GError **error)
{
    *script = (Script){
        .needs = statements_new(),
        .create = statements_new(),
        .upload = statements_new(),
        .dispatch = statements_new(),
        .read = statements_new(),
        .objects = g_ptr_array_new_with_free_func(g_free),
        .device = *job->device,
    };
    // Code may come to run on any GPU, so it takes the ways that suit them all.
    if (export->target != EXPORT_PASSES) {
        script->device.caps.software = false;
        script->device.stages_reads = true;
    }
    script->job = gles_job_new(&script->device, &job->caps, job->base.plan);
    script->job->base.words_per_ms = job->base.words_per_ms;
    memcpy(script->job->programs, job->programs,
           job->base.plan->steps->len * sizeof(GlesProgram *));

    g_autoptr(GHashTable) uniforms = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    Recording recording = {.script = script, .export = export, .uniforms = uniforms};
    calls_record(&recording);
    bool recorded = record_all(&recording, error);
    calls_record(NULL);
    return recorded;
}

// GL never gave out the job's ids, and so ignores their deletion.
void script_clear(Script *script)
{
    job_release(&script->job->base);
    GPtrArray *lists[] = {script->needs, script->create,  script->upload,
                          script->read,  script->objects, script->dispatch};
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
        g_ptr_array_unref(lists[i]);
}
