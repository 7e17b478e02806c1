#include "backends/webgpu/programs.h"

#include "backends/glsl/clean.h"
#include "backends/source.h"

void webgpu_program_free(void *data)
{
    WebgpuProgram *program = data;
    gpu_release(program->pipeline);
    g_free(program->glsl);
    g_free(program->wgsl);
    g_free(program);
}

unsigned webgpu_binding_count(const Step *step)
{
    unsigned count = 0;
    while (count < MAX_BINDINGS && step->bindings[count].array)
        count++;
    return count;
}

// GLSL has no word for workgroupUniformLoad; see prelude.glsl.
static char *with_uniform_loads(const char *wgsl)
{
    g_autoptr(GRegex) load = g_regex_new("= (uniform_\\w+);", G_REGEX_RAW, 0, NULL);
    return g_regex_replace(load, wgsl, -1, 0, "= workgroupUniformLoad(&\\1);", 0, NULL);
}

static char *translate(const char *glsl, const char *name, GError **error)
{
    Translation outcome = TRANSLATED;
    g_autofree char *text = gpu_translate(glsl, &outcome);
    if (outcome == TRANSLATED)
        return with_uniform_loads(text);
    if (outcome == INVALID_GLSL)
        backend_fail(error, BACKEND_ERROR_API, "%s does not compile: %s", name, text);
    else
        backend_fail(error, BACKEND_ERROR_UNSUPPORTED, "%s has no translation to WGSL: %s", name,
                     text);
    return NULL;
}

// A layout must agree with the shader, and one that the browser derives lacks the unused bindings.
static unsigned writable_bindings(const char *wgsl, unsigned count)
{
    unsigned writable = 0;
    for (unsigned i = 0; i < count; i++) {
        g_autofree char *declaration = g_strdup_printf("@binding(%u) var<storage, read_write>", i);
        writable |= (unsigned)(strstr(wgsl, declaration) != NULL) << i;
    }
    return writable;
}

static bool compile(WebgpuProgram *program, const char *draft, const Step *step, GError **error)
{
    program->glsl = glsl_clean(draft, step->body);
    program->wgsl = translate(program->glsl, step->shader, NULL);
    if (!program->wgsl) {
        g_autofree char *from_draft = translate(draft, step->shader, error);
        program->wgsl = from_draft ? translate(program->glsl, step->shader, error) : NULL;
    }
    if (!program->wgsl)
        return false;
    unsigned count = webgpu_binding_count(step);
    program->writable = writable_bindings(program->wgsl, count);
    double start = clock_ms();
    Failure failure =
        gpu_create_pipeline(program->wgsl, count, program->writable, &program->pipeline);
    program->compile_ms = clock_ms() - start;
    g_autofree char *doing = g_strconcat("compiling ", step->shader, NULL);
    return webgpu_check(failure, doing, error);
}

const WebgpuProgram *webgpu_program(WebgpuDevice *device, const Step *step, GError **error)
{
    g_autofree char *draft = g_strdup_printf(
        "#version 310 es\n#define CONSTANTS_BINDING %u\n%s%s%s", webgpu_binding_count(step),
        step->macros, source_expanded("webgpu/prelude.glsl"), step->body);
    WebgpuProgram *program = g_hash_table_lookup(device->programs, draft);
    if (program)
        return program;

    program = g_new0(WebgpuProgram, 1);
    if (!compile(program, draft, step, error)) {
        webgpu_program_free(program);
        return NULL;
    }
    g_hash_table_insert(device->programs, g_steal_pointer(&draft), program);
    return program;
}
