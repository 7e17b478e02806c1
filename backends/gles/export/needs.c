// What a device must have to run a script, from the statements themselves.
#include "backends/gles/export/script.h"

typedef struct {
    int64_t side, viewport, layers, planes, attributes, varyings, workgroups;
    int64_t storage_bytes, storage_offsets, view_texels, view_offsets, point_size;
    bool float_targets, half_targets, float_blending, blends;
    const Object *target; // the last to be drawn to
} Needs;

static bool holds_floats(const Object *target)
{
    return target->format == GL_R32F || target->format == GL_RGBA32F;
}

static void note(Needs *needs, const Statement *statement)
{
    const Argument *args = statement->args;
    Operation op = statement->op;
    if (op == OP_texture) {
        needs->side = MAX(needs->side, MAX(args[3].value, args[4].value));
        needs->layers = MAX(needs->layers, args[5].value);
    } else if (op == OP_target) {
        needs->planes = MAX(needs->planes, args[3].value);
        needs->float_targets |= holds_floats(args[0].object);
        needs->half_targets |=
            args[0].object->format == GL_R16F || args[0].object->format == GL_RGBA16F;
    } else if (op == OP_viewport) {
        needs->viewport = MAX(needs->viewport, MAX(args[2].value, args[1].value + args[3].value));
    } else if (op == OP_draw_to) {
        needs->target = args[0].object;
    } else if (op == OP_attribute) {
        needs->attributes = MAX(needs->attributes, args[0].value + 1);
    } else if (op == OP_dispatch || op == OP_dispatch_as_read) {
        needs->workgroups = MAX(needs->workgroups, args[0].value);
    } else if (op == OP_bind_storage) {
        needs->storage_offsets |= args[2].value;
        needs->storage_bytes = MAX(needs->storage_bytes, args[3].value);
    } else if (op == OP_view) {
        needs->view_offsets |= args[3].value;
        needs->view_texels =
            MAX(needs->view_texels, args[4].value / (g_str_equal(args[1].text, "R32UI") ? 4 : 16));
    } else if (op == OP_draw_points && needs->blends) {
        needs->float_blending |= holds_floats(needs->target);
    }
    needs->blends = op == OP_blend || (needs->blends && op != OP_end_pass);
    for (unsigned i = 0; statement->body && i < statement->body->len; i++)
        note(needs, statement_at(statement->body, i));
}

static void add_limit(GPtrArray *list, const char *name, int64_t needed, int64_t promised)
{
    if (needed > promised)
        ADD(list, need_limit, STRING(name), ENUM(name), NUMBER(needed));
}

// `offsets` are all of them or-ed together, so its lowest bit divides each.
static void add_alignment(GPtrArray *list, const char *name, int64_t offsets)
{
    enum { GREATEST_ALLOWED = 256 };
    if (offsets % GREATEST_ALLOWED)
        ADD(list, need_alignment, STRING(name), ENUM(name), NUMBER(offsets & -offsets));
}

// A compute shader names its own version and extensions.
static void add_compute_needs(GPtrArray *list, const GlesProgram *program)
{
    g_auto(GStrv) branches = g_strsplit(program->sources[STAGE_COMPUTE], "\n#if", 2);
    const char *source = branches[0];
    ADD(list, need_version, NUMBER(strstr(source, "#version 320") ? 2 : 1));
    g_auto(GStrv) parts =
        g_regex_split_simple("^#extension GL_(\\w+) *: *require", source, G_REGEX_MULTILINE, 0);
    for (size_t i = 1; i < g_strv_length(parts); i += 2)
        ADD(list, need_extension, STRING(parts[i]));
    GLint size[3] = {0};
    glGetProgramiv(program->name, GL_COMPUTE_WORK_GROUP_SIZE, size);
    add_limit(list, "MAX_COMPUTE_WORK_GROUP_INVOCATIONS", size[0], 128);
}

static void note_steps(Script *script, Needs *needs)
{
    const GlesJob *job = script->job;
    for (size_t i = 0; i < job->base.plan->steps->len; i++) {
        const Step *step = plan_step_at(job->base.plan, i);
        const GlesArray *target = &job->arrays[step->target];
        if (step->kind == STEP_COMPUTE)
            add_compute_needs(script->needs, job->programs[i]);
        else if (step->shader && job->technique->kernel_stage == GL_VERTEX_SHADER)
            needs->varyings = MAX(needs->varyings, target->outputs);
        needs->point_size = MAX(needs->point_size, step->sprite_side);
    }
}

// Of those that name the same thing, keeps the one that asks for most.
static void drop_repeats(GPtrArray *list)
{
    for (unsigned i = 0; i < list->len; i++) {
        Statement *kept = statement_at(list, i);
        for (unsigned k = list->len; --k > i;) {
            if (!statements_alike(kept, statement_at(list, k)))
                continue;
            for (size_t a = 0; a < MAX_ARGUMENTS; a++)
                kept->args[a].value =
                    MAX(kept->args[a].value, statement_at(list, k)->args[a].value);
            g_ptr_array_remove_index(list, k);
        }
    }
}

// Limits are left out where GLES 3.0, or 3.1 for compute, promises enough.
void script_find_needs(Script *script)
{
    GPtrArray *list = script->needs;
    Needs needs = {0};
    note(&needs, &(Statement){.body = script->create});
    note(&needs, &(Statement){.body = script->dispatch});
    note_steps(script, &needs);
    drop_repeats(list);
    if (needs.float_targets)
        ADD(list, need_extension, STRING("EXT_color_buffer_float"));
    else if (needs.half_targets)
        ADD(list, need_either, STRING("EXT_color_buffer_float"),
            STRING("EXT_color_buffer_half_float"));
    if (needs.float_blending)
        ADD(list, need_extension, STRING("EXT_float_blend"));
    if (needs.point_size > 1)
        ADD(list, need_point_size, NUMBER(needs.point_size));
    if (needs.workgroups > 65535)
        ADD(list, need_workgroups, NUMBER(needs.workgroups));
    add_limit(list, "MAX_TEXTURE_SIZE", needs.side, 2048);
    add_limit(list, "MAX_RENDERBUFFER_SIZE", needs.viewport, 2048);
    add_limit(list, "MAX_ARRAY_TEXTURE_LAYERS", needs.layers, 256);
    add_limit(list, "MAX_DRAW_BUFFERS", needs.planes, 4);
    add_limit(list, "MAX_VERTEX_ATTRIBS", needs.attributes, 16);
    add_limit(list, "MAX_VARYING_VECTORS", needs.varyings, 15);
    add_limit(list, "MAX_SHADER_STORAGE_BLOCK_SIZE", needs.storage_bytes, 1 << 27);
    add_limit(list, "MAX_TEXTURE_BUFFER_SIZE_EXT", needs.view_texels, 65536);
    add_alignment(list, "SHADER_STORAGE_BUFFER_OFFSET_ALIGNMENT", needs.storage_offsets);
    add_alignment(list, "TEXTURE_BUFFER_OFFSET_ALIGNMENT_EXT", needs.view_offsets);
}
