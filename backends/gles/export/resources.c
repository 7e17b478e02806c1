// Records what was made before the recording: tables, and programs, which GL itself describes.
#include "backends/gles/export/script.h"
#include "backends/glsl/intern.h"

enum { NAME_BYTES = 256 };

// Gives NULL if there is one already, and then sets `found`.
static Object *add_object(Script *script, const char *stem, const char *suffix,
                          const Object **found)
{
    g_autofree char *name = g_strconcat(stem, suffix, NULL);
    Object made = {.name = intern(name)};
    for (unsigned i = 0; i < script->objects->len; i++) {
        *found = script->objects->pdata[i];
        if ((*found)->name == made.name)
            return NULL;
    }
    Object *added = g_memdup2(&made, sizeof made);
    g_ptr_array_add(script->objects, added);
    *found = added;
    return added;
}

const Object *record_table(Recording *recording, ArrayId array)
{
    Script *script = recording->script;
    const Plan *plan = script->job->base.plan;
    const Object *table = NULL;
    if (add_object(script, export_array_name(plan, array), "_table", &table))
        ADD(script->create, table, OBJECT(table),
            STRING(export_table(recording->export, plan, array)),
            NUMBER(plan_array_at(plan, array)->words));
    return table;
}

static GLint program_number(GLuint program, GLenum name)
{
    GLint value = 0;
    glGetProgramiv(program, name, &value);
    return value;
}

static void add_program(GPtrArray *list, const Object *object, const char *name,
                        const GlesProgram *program)
{
    g_autoptr(GString) captured = g_string_new(NULL);
    for (GLint i = 0; i < program_number(program->name, GL_TRANSFORM_FEEDBACK_VARYINGS); i++) {
        char varying[NAME_BYTES] = "";
        glGetTransformFeedbackVarying(program->name, (GLuint)i, sizeof varying, NULL, &(GLsizei){0},
                                      &(GLenum){0}, varying);
        g_string_append_printf(captured, "%s%s", i ? " " : "", varying);
    }
    if (program->sources[STAGE_COMPUTE])
        ADD(list, compute_program, OBJECT(object), STRING(name));
    else if (captured->len > 0)
        ADD(list, feedback_program, OBJECT(object), STRING(name), STRING(captured->str),
            ENUM(gl_name(program_number(program->name, GL_TRANSFORM_FEEDBACK_BUFFER_MODE))));
    else
        ADD(list, program, OBJECT(object), STRING(name));
}

static Operation setter(GLenum type)
{
    switch (type) {
    case GL_UNSIGNED_INT:
        return OP_set_uint;
    case GL_UNSIGNED_INT_VEC2:
        return OP_set_uvec2;
    case GL_UNSIGNED_INT_VEC3:
        return OP_set_uvec3;
    case GL_FLOAT_VEC2:
        return OP_set_vec2;
    default:
        return OP_set_sampler;
    }
}

void record_program(Recording *recording)
{
    GlesJob *job = recording->script->job;
    const GlesProgram *program = job->programs[recording->step];
    const char *name = export_program(recording->export, &job->base, recording->step);
    const Object *object = NULL;
    if (add_object(recording->script, name, "_program", &object))
        add_program(recording->script->create, object, name, program);
    ADD(recording->list, use, OBJECT(object));

    (glUseProgram)(program->name); // Emscripten reads only the current program's uniforms
    g_hash_table_remove_all(recording->uniforms);
    for (GLint i = 0; i < program_number(program->name, GL_ACTIVE_UNIFORMS); i++) {
        char uniform[NAME_BYTES] = "";
        GLenum type = 0;
        glGetActiveUniform(program->name, (GLuint)i, sizeof uniform, NULL, &(GLint){0}, &type,
                           uniform);
        GLint location = glGetUniformLocation(program->name, uniform);
        Statement set = {setter(type), {STRING(uniform)}};
        g_hash_table_insert(recording->uniforms, GINT_TO_POINTER(location),
                            g_memdup2(&set, sizeof set));
        // A compute shader gives its own units.
        if (set.op == OP_set_sampler && !program->sources[STAGE_COMPUTE]) {
            GLint unit = 0;
            glGetUniformiv(program->name, location, &unit);
            ADD(recording->list, set_sampler, STRING(uniform), NUMBER(unit));
        }
    }
}

static Argument float_argument(int64_t bits)
{
    float value = 0;
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    memcpy(&value, &(uint32_t){(uint32_t)bits}, sizeof value);
    return (Argument)CODE(g_ascii_formatd(text, sizeof text, "%.9g", (double)value));
}

// GL ignores a uniform that the shader does not use, and so does this.
void record_uniform(Recording *recording, const int64_t *location_and_values)
{
    const Statement *blank =
        g_hash_table_lookup(recording->uniforms, GINT_TO_POINTER(location_and_values[0]));
    if (!blank)
        return;
    Statement *set = statements_add(recording->list, *blank);
    size_t count = set->op == OP_set_uint ? 1 : set->op == OP_set_uvec3 ? 3 : 2;
    for (size_t i = 1; i <= count; i++)
        set->args[i] = set->op == OP_set_vec2 ? float_argument(location_and_values[i])
                                              : (Argument)NUMBER(location_and_values[i]);
}
