#include "backends/gles/export/script.h"

static void statement_free(void *data)
{
    Statement *statement = data;
    if (statement && statement->body)
        g_ptr_array_unref(statement->body);
    g_free(statement);
}

GPtrArray *statements_new(void)
{
    return g_ptr_array_new_with_free_func(statement_free);
}

Statement *statements_add(GPtrArray *list, Statement statement)
{
    g_ptr_array_add(list, g_memdup2(&statement, sizeof statement));
    return statement_at(list, list->len - 1);
}

const char *gl_name(int64_t value)
{
#define NAME(name)                                                                                 \
    {                                                                                              \
#name, GL_##name                                                                           \
    }
    static const Symbol names[] = {
        NAME(TEXTURE_2D),
        NAME(TEXTURE_2D_ARRAY),
        NAME(R32UI),
        NAME(RGBA32UI),
        NAME(R32F),
        NAME(RGBA32F),
        NAME(R16F),
        NAME(RGBA16F),
        NAME(R8),
        NAME(RGBA8),
        NAME(RED_INTEGER),
        NAME(RGBA_INTEGER),
        NAME(RGBA),
        NAME(UNSIGNED_INT),
        NAME(UNSIGNED_BYTE),
        NAME(FLOAT),
        NAME(STATIC_DRAW),
        NAME(STATIC_COPY),
        NAME(DYNAMIC_DRAW),
        NAME(DYNAMIC_COPY),
        NAME(STREAM_READ),
        NAME(FUNC_ADD),
        NAME(MAX),
        NAME(INTERLEAVED_ATTRIBS),
        NAME(SEPARATE_ATTRIBS),
    };
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        if (names[i].value == value)
            return names[i].name;
    g_error("the GL enum 0x%04X has no name", (unsigned)value);
}

const Object *script_object(const Script *script, GLuint id)
{
    for (unsigned i = 0; id && i < script->objects->len; i++)
        if (((const Object *)script->objects->pdata[i])->id == id)
            return script->objects->pdata[i];
    return NULL;
}

bool statements_alike(const Statement *a, const Statement *b)
{
    if (a->op != b->op || a->turns != b->turns || a->level != b->level)
        return false;
    for (size_t i = 0; i < MAX_ARGUMENTS; i++)
        if (a->args[i].text != b->args[i].text || a->args[i].object != b->args[i].object ||
            a->args[i].shift != b->args[i].shift ||
            a->args[i].shift_level != b->args[i].shift_level ||
            memcmp(a->args[i].strides, b->args[i].strides, sizeof a->args[i].strides) != 0)
            return false;
    if (a->body && a->body->len != b->body->len)
        return false;
    for (unsigned i = 0; a->body && i < a->body->len; i++)
        if (!statements_alike(statement_at(a->body, i), statement_at(b->body, i)))
            return false;
    return true;
}

static bool sets_uniform(const Statement *statement)
{
    return statement->op >= OP_set_sampler && statement->op <= OP_set_vec2;
}

static bool same_values(const Statement *a, const Statement *b)
{
    for (size_t i = 0; i < MAX_ARGUMENTS; i++)
        if (a->args[i].value != b->args[i].value)
            return false;
    return statements_alike(a, b);
}

// The bodies of the steps that use the program.
static GPtrArray *passes_of(const Script *script, const Object *program)
{
    GPtrArray *passes = g_ptr_array_new();
    for (unsigned i = 0; i < script->dispatch->len; i++) {
        GPtrArray *body = statement_at(script->dispatch, i)->body;
        for (unsigned k = 0; k < body->len; k++)
            if (statement_at(body, k)->op == OP_use &&
                statement_at(body, k)->args[0].object == program)
                g_ptr_array_add(passes, body);
    }
    return passes;
}

static bool changes_in(const GPtrArray *list, const Statement *uniform)
{
    for (unsigned i = 0; i < list->len; i++) {
        const Statement *other = statement_at(list, i);
        if (other->body ? changes_in(other->body, uniform)
                        : sets_uniform(other) && other->args[0].text == uniform->args[0].text &&
                              !same_values(other, uniform))
            return true;
    }
    return false;
}

static bool never_changes(const GPtrArray *passes, const Statement *uniform)
{
    for (unsigned i = 0; i < passes->len; i++)
        if (changes_in(passes->pdata[i], uniform))
            return false;
    return true;
}

static void remove_uniform(const GPtrArray *passes, const char *name)
{
    for (unsigned i = 0; i < passes->len; i++) {
        GPtrArray *body = passes->pdata[i];
        for (unsigned k = body->len; k-- > 0;)
            if (sets_uniform(statement_at(body, k)) && statement_at(body, k)->args[0].text == name)
                g_ptr_array_remove_index(body, k);
    }
}

static void set_once(Script *script, const Object *program, const GPtrArray *passes)
{
    g_autoptr(GPtrArray) fixed = statements_new();
    ADD(fixed, use, OBJECT(program));
    const GPtrArray *first = passes->pdata[0];
    for (unsigned k = 0; k < first->len;) {
        Statement uniform = *statement_at(first, k);
        if (sets_uniform(&uniform) && never_changes(passes, &uniform)) {
            statements_add(fixed, uniform);
            remove_uniform(passes, uniform.args[0].text);
        } else {
            k++;
        }
    }
    g_autofree char *comment =
        g_strdup_printf("What is the same for every use of %s.", program->name);
    if (fixed->len > 1)
        ADD(script->create, STEP, STRING(comment))->body = g_steal_pointer(&fixed);
}

void script_set_uniforms_once(Script *script)
{
    for (unsigned i = 0, count = script->create->len; i < count; i++) {
        const Statement *made = statement_at(script->create, i);
        if (made->op < OP_program || made->op > OP_compute_program)
            continue;
        g_autoptr(GPtrArray) passes = passes_of(script, made->args[0].object);
        set_once(script, made->args[0].object, passes);
    }
}
