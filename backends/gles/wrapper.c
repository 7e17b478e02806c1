// For the techniques that draw: builds a step's program from the technique's two wrapper shaders.
// The stage that runs the kernel is these, in order; the other has only 1, 2 and 6, unless
// it shades sprites:
//   1. the step's defines, and those that describe the layout of its arrays
//   2. shaders/types.glsl
//   3. shaders/store.glsl
//   4. shaders/load_attributes.glsl or shaders/load_texture.glsl, for each binding
//   5. the kernel
//   6. the wrapper, which has main()
#include "backends/gles/draw.h"
#include "backends/source.h"

static bool runs_in_fragments(const GlesJob *job)
{
    return job->technique->kernel_stage == GL_FRAGMENT_SHADER;
}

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
    size_t stream_pixels = binding->stream / 4 / array->planes;
    bool in_row =
        array->channels == 4 && stream_pixels > 0 && stream_pixels <= gles_row_pixels(array);
    // Each fragment reads the one texel that lies where it does.
    bool aligned = runs_in_fragments(job) && binding->stream == array->channels &&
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
    g_string_append_printf(text, " f(%s, %s%s, relayed_%s%s)", type, name, suffix, name, suffix);
}

static void define_uniforms(const GlesJob *job, const Step *step, GString *text)
{
    g_string_append_printf(text,
                           "#define SOFTWARE %d\n#define RELAYS_UNIFORMS %d\n#define UNIFORMS(f)",
                           job->caps.software, job->caps.software && runs_in_fragments(job));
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

char *gles_wrapper_defines(const GlesJob *job, const Step *step)
{
    const GlesArray *target = &job->arrays[step->target];
    GString *text = g_string_new(step->macros);
    define_uniforms(job, step, text);
    // No shader reads these two, but each value needs its own link or its own first run.
    g_string_append_printf(text, "// blend mode %d, separate capture %d\n", step->blend,
                           target->spec->separate);
    g_string_append_printf(
        text,
        "#define FORMAT_WORD %d\n#define FORMAT_BYTES %d\n#define TARGET_FORMAT %d\n"
        "#define RESULT_TEXELS %u\n#define CHANNELS %u\n#define PLACED %d\n#define SPRITES "
        "%d\n#define OUTPUTS(f)",
        FORMAT_WORD, FORMAT_BYTES, target->spec->format, target->outputs, target->channels,
        step->kind == STEP_SCATTER, step->sprite_side > 0);
    for (unsigned i = 0; i < target->outputs; i++)
        g_string_append_printf(text, " f(%u, out%u, color%u)", i, i, i);
    g_string_append_c(text, '\n');

    unsigned location = 0;
    for (size_t i = 0; i < MAX_BINDINGS && step->bindings[i].array; i++)
        define_binding(job, step, i, &location, text);
    return g_string_free(text, false);
}

static void append_kernel(const GlesJob *job, const Step *step, GString *text)
{
    g_string_append(text, source_expanded("gles/shaders/store.glsl"));
    for (size_t i = 0; i < MAX_BINDINGS && step->bindings[i].array; i++) {
        g_autoptr(GString) loads = g_string_new(
            source_expanded(gles_attribute_count(job, step, i) ? "gles/shaders/load_attributes.glsl"
                                                               : "gles/shaders/load_texture.glsl"));
        g_string_replace(loads, "NAME", step->bindings[i].name, 0);
        g_string_append(text, loads->str);
    }
    g_string_append(text, step->body);
}

static char *assemble(const GlesJob *job, const Step *step, const char *defines, GLenum stage)
{
    g_autofree char *wrapper =
        g_strdup_printf("gles/%s/wrapper.%s", backend_names[job->caps.backend],
                        stage == GL_VERTEX_SHADER ? "vert" : "frag");
    GString *text = g_string_new("#version 300 es\n");
    g_string_append(text, defines);
    g_string_append(text, source_expanded("gles/shaders/types.glsl"));
    if (stage == job->technique->kernel_stage || step->sprite_side)
        append_kernel(job, step, text);
    g_string_append(text, source_expanded(wrapper));
    return g_string_free(text, false);
}

static GLint find_uniform(GLuint program, const char *name, const char *suffix)
{
    g_autofree char *whole = g_strconcat(name, suffix, NULL);
    return glGetUniformLocation(program, whole);
}

bool gles_wrapper_link(const GlesJob *job, const Step *step, const char *defines,
                       GlesProgram *program, GError **error)
{
    program->sources[STAGE_VERTEX] = assemble(job, step, defines, GL_VERTEX_SHADER);
    program->sources[STAGE_FRAGMENT] = assemble(job, step, defines, GL_FRAGMENT_SHADER);
    if (!gles_program_link(program, step, error))
        return false;

    GLuint name = program->name;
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
