// Wraps a kernel's shader for one backend and one layout of its arrays, and links it.
#include "backends/gles/internal.h"
#include "backends/source.h"

static void define_binding(const GlesJob *job, const Step *step, size_t index, unsigned *location,
                           GString *text)
{
    const Binding *binding = &step->bindings[index];
    const GlesArray *array = &job->arrays[binding->array];
    const char *name = binding->name;
    g_string_append_printf(text, "#define %s_STREAM %u\n", name, binding->stream);

    unsigned attributes = gles_attribute_count(job, step, index);
    if (attributes) {
        g_string_append_printf(text, "#define %s_ATTRIBUTES(f)", name);
        for (unsigned i = 0; i < attributes; i++)
            g_string_append_printf(text, " f(%uu, %u, %s_in%u)", i, (*location)++, name, i);
        g_string_append_c(text, '\n');
        return;
    }
    size_t stream_places = binding->stream / 4 / array->planes;
    bool in_row =
        array->channels == 4 && stream_places > 0 && stream_places <= gles_row_places(array);
    // Each fragment reads the one texel that lies where it does.
    bool aligned = job->backend == BACKEND_FRAGMENT && binding->stream == array->channels &&
                   job->arrays[step->target].spec->group == array->channels &&
                   array->kind == GL_TEXTURE_2D &&
                   array->row_bits == job->arrays[step->target].row_bits;
    g_string_append_printf(text,
                           "#define %s_CHANNELS %u\n#define %s_PLANES %u\n#define %s_PAGED %d\n"
                           "#define %s_FORMAT %d\n#define %s_IN_ROW %d\n#define %s_ALIGNED %d\n",
                           name, array->channels, name, array->planes, name, array->pages > 1, name,
                           array->spec->format, name, in_row, name, aligned);
}

static void list_uniform(GString *text, const char *type, const char *name, const char *suffix)
{
    g_string_append_printf(text, " f(%s, %s%s, set_%s%s, relayed_%s%s)", type, name, suffix, name,
                           suffix, name, suffix);
}

static void define_uniforms(const GlesJob *job, const Step *step, GString *text)
{
    g_string_append_printf(text,
                           "#define SOFTWARE %d\n#define RELAYS_UNIFORMS %d\n#define UNIFORMS(f)",
                           job->software, job->software && job->backend == BACKEND_FRAGMENT);
    list_uniform(text, "uint", "first_invocation", "");
    list_uniform(text, "uvec3", "target_shape", "");
    list_uniform(text, "vec2", "pixel_size", "");
    for (const Symbol *constant = step->constants; constant->name; constant++)
        list_uniform(text, "uint", constant->name, "");
    for (size_t i = 0; i < MAX_BINDINGS && step->bindings[i].array; i++) {
        list_uniform(text, "uvec2", step->bindings[i].name, "_shape");
        list_uniform(text, "vec2", step->bindings[i].name, "_step");
    }
    g_string_append_c(text, '\n');
}

static unsigned outputs_of(const GlesArray *target)
{
    return target->spec->group / target->channels;
}

// Everything that differs between two programs made from one shader file.
static GString *define_layout(const GlesJob *job, const Step *step)
{
    const GlesArray *target = &job->arrays[step->target];
    GString *text = g_string_new(step->macros);
    define_uniforms(job, step, text);
    g_string_append_printf(
        text,
        "#define RESULT_TEXELS %u\n#define CHANNELS %u\n#define TARGET_FORMAT %d\n"
        "#define SEPARATE %d\n#define BLEND %d\n#define PLACED %d\n#define OUTPUTS(f)",
        outputs_of(target), target->channels, target->spec->format, target->spec->separate,
        step->blend, step->kind == STEP_SCATTER);
    for (unsigned i = 0; i < outputs_of(target); i++)
        g_string_append_printf(text, " f(%u, out%u, color%u)", i, i, i);
    g_string_append_c(text, '\n');

    unsigned location = 0;
    for (size_t i = 0; i < MAX_BINDINGS && step->bindings[i].array; i++)
        define_binding(job, step, i, &location, text);
    return text;
}

static void append_shader(GString *text, const char *name)
{
    g_autofree char *path = g_strconcat("gles/", name, NULL);
    g_string_append(text, source_expanded(path));
}

// `kernel` is NULL for the stage that does not run it.
static char *assemble(const GlesJob *job, const char *layout, const Step *kernel, const char *main)
{
    GString *text = g_string_new("#version 300 es\n");
    g_string_append(text, layout);
    append_shader(text, "shaders/types.glsl");
    if (kernel) {
        append_shader(text, "shaders/store.glsl");
        for (size_t i = 0; i < MAX_BINDINGS && kernel->bindings[i].array; i++) {
            g_autoptr(GString) loads = g_string_new(NULL);
            append_shader(loads, gles_attribute_count(job, kernel, i) ? "shaders/load_attributes.glsl"
                                                                      : "shaders/load_texture.glsl");
            g_string_replace(loads, "NAME", kernel->bindings[i].name, 0);
            g_string_append(text, loads->str);
        }
        g_string_append(text, kernel->body);
    }
    append_shader(text, main);
    return g_string_free(text, false);
}

static bool attach(GLuint program, GLenum stage, const char *source, const Step *step,
                   GError **error)
{
    if (!source)
        return true;
    GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 1, &source, NULL);
    glCompileShader(shader);
    GLint compiled = 0;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    if (!compiled) {
        char log[1024] = "";
        glGetShaderInfoLog(shader, sizeof log, NULL, log);
        g_set_error(error, BACKEND_ERROR, BACKEND_ERROR_API, "%s does not compile: %s",
                    step->shader, g_strchomp(log));
    }
    glAttachShader(program, shader);
    glDeleteShader(shader);
    return compiled;
}

static void capture_outputs(GLuint program, const GlesArray *target)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    for (unsigned i = 0; i < outputs_of(target); i++)
        g_ptr_array_add(names, g_strdup_printf("out%u", i));
    glTransformFeedbackVaryings(program, (GLsizei)names->len, (const GLchar *const *)names->pdata,
                                target->spec->separate ? GL_SEPARATE_ATTRIBS
                                                       : GL_INTERLEAVED_ATTRIBS);
}

static GLint find_uniform(GLuint program, const char *name, const char *suffix)
{
    g_autofree char *whole = g_strconcat("set_", name, suffix, NULL);
    return glGetUniformLocation(program, whole);
}

static bool link_program(const GlesJob *job, const Step *step, GlesProgram *program, GError **error)
{
    GLuint name = program->name = glCreateProgram();
    if (!attach(name, GL_VERTEX_SHADER, program->vertex, step, error) ||
        !attach(name, GL_FRAGMENT_SHADER, program->fragment, step, error) ||
        !attach(name, GL_COMPUTE_SHADER, program->compute, step, error))
        return false;
    if (job->backend == BACKEND_FEEDBACK)
        capture_outputs(name, &job->arrays[step->target]);
    glLinkProgram(name);
    GLint linked = 0;
    glGetProgramiv(name, GL_LINK_STATUS, &linked);
    if (!linked) {
        char log[1024] = "";
        glGetProgramInfoLog(name, sizeof log, NULL, log);
        g_set_error(error, BACKEND_ERROR, BACKEND_ERROR_API, "%s does not link: %s", step->shader,
                    g_strchomp(log));
        return false;
    }

    glUseProgram(name);
    for (size_t i = 0; step->constants[i].name; i++)
        program->constants[i] = program->compute
                                    ? glGetUniformLocation(name, step->constants[i].name)
                                    : find_uniform(name, step->constants[i].name, "");
    if (program->compute)
        return true;
    program->first = find_uniform(name, "first_invocation", "");
    program->target = find_uniform(name, "target_shape", "");
    program->pixel = find_uniform(name, "pixel_size", "");
    for (GLint i = 0; i < MAX_BINDINGS && step->bindings[i].array; i++) {
        g_autofree char *sampler = g_strconcat(step->bindings[i].name, "_texture", NULL);
        glUniform1i(glGetUniformLocation(name, sampler), i);
        program->shapes[i] = find_uniform(name, step->bindings[i].name, "_shape");
        program->steps[i] = find_uniform(name, step->bindings[i].name, "_step");
    }
    return true;
}

void gles_program_use(const GlesProgram *program, const Step *step)
{
    glUseProgram(program->name);
    for (size_t i = 0; step->constants[i].name; i++)
        glUniform1ui(program->constants[i], constant_value(&step->constants[i], program->has_run));
}

void gles_program_free(void *data)
{
    GlesProgram *program = data;
    glDeleteProgram(program->name);
    g_free(program->vertex);
    g_free(program->fragment);
    g_free(program->compute);
    g_free(program);
}

static void write_stages(const GlesJob *job, const Step *step, const char *layout,
                         GlesProgram *program)
{
    static const char *const mains[][2] = {
        [BACKEND_FRAGMENT] = {"fragment/wrapper.vert", "fragment/wrapper.frag"},
        [BACKEND_FEEDBACK] = {"feedback/wrapper.vert", "feedback/wrapper.frag"},
        [BACKEND_SCATTER] = {"scatter/wrapper.vert", "scatter/wrapper.frag"},
    };

    if (step->kind == STEP_COMPUTE) {
        program->compute =
            g_strconcat(job->device->compute.preamble, layout,
                        source_expanded("gles/compute/prelude.glsl"), step->body, NULL);
        return;
    }
    bool in_fragments = job->backend == BACKEND_FRAGMENT;
    program->vertex = assemble(job, layout, in_fragments ? NULL : step, mains[job->backend][0]);
    program->fragment = assemble(job, layout, in_fragments ? step : NULL, mains[job->backend][1]);
}

GlesProgram *gles_program(GlesJob *job, const Step *step, GError **error)
{
    g_autoptr(GString) layout =
        step->kind == STEP_COMPUTE ? g_string_new(step->macros) : define_layout(job, step);
    g_autofree char *key =
        g_strdup_printf("%d %p %s", job->backend, (void *)step->body, layout->str);
    GlesProgram *program = g_hash_table_lookup(job->device->programs, key);
    if (program)
        return program;

    program = g_new0(GlesProgram, 1);
    write_stages(job, step, layout->str, program);
    double start = clock_ms();
    if (!link_program(job, step, program, error)) {
        gles_program_free(program);
        return NULL;
    }
    program->compile_ms = clock_ms() - start;
    g_hash_table_insert(job->device->programs, g_steal_pointer(&key), program);
    return program;
}
