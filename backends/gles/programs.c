#include "backends/gles/programs.h"

#include "backends/glsl/clean.h"

static bool compile(GLuint shader, const char *source, const Step *step, GError **error)
{
    glShaderSource(shader, 2, (const char *[]){source, gles_shader_suffix()}, NULL);
    glCompileShader(shader);
    GLint compiled = 0;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    if (!compiled) {
        char log[1024] = "";
        glGetShaderInfoLog(shader, sizeof log, NULL, log);
        backend_fail(error, BACKEND_ERROR_API, "%s does not compile: %s", step->shader,
                     g_strchomp(log));
    }
    return compiled;
}

// Replaces the stage's source by its clean form.
static bool attach(GlesProgram *program, size_t stage, const Step *step, GError **error)
{
    static const GLenum stages[] = {GL_VERTEX_SHADER, GL_FRAGMENT_SHADER, GL_COMPUTE_SHADER};
    g_autofree char *draft = program->sources[stage];
    program->sources[stage] = glsl_clean(draft, step->body);
    double start = clock_ms();
    GLuint shader = glCreateShader(stages[stage]);
    bool compiled = compile(shader, program->sources[stage], step, NULL);
    if (!compiled && compile(shader, draft, step, error))
        compile(shader, program->sources[stage], step, error);
    glAttachShader(program->name, shader);
    glDeleteShader(shader);
    program->compile_ms += clock_ms() - start;
    return compiled;
}

bool gles_program_link(GlesProgram *program, const Step *step, GError **error)
{
    for (size_t i = 0; i < STAGE_COUNT; i++)
        if (program->sources[i] && !attach(program, i, step, error))
            return false;
    double start = clock_ms();
    GLuint name = program->name;
    glLinkProgram(name);
    GLint linked = 0;
    glGetProgramiv(name, GL_LINK_STATUS, &linked);
    if (!linked) {
        char log[1024] = "";
        glGetProgramInfoLog(name, sizeof log, NULL, log);
        return backend_fail(error, BACKEND_ERROR_API, "%s does not link: %s", step->shader,
                            g_strchomp(log));
    }

    glUseProgram(name);
    for (size_t i = 0; step->constants[i].name; i++)
        program->constants[i] = glGetUniformLocation(name, step->constants[i].name);
    program->compile_ms += clock_ms() - start;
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
    for (size_t i = 0; i < STAGE_COUNT; i++)
        g_free(program->sources[i]);
    g_ptr_array_unref(program->notes);
    g_free(program);
}
