// Turns GL calls into statements. GL names most objects through bindings, which this follows.
#include "backends/gles/export/script.h"

enum { FIRST_ID = 1 << 24 }; // past any that GL has given out

static struct {
    Recording *recording;
    GHashTable *buffers; // Object by target
    Object *texture, *framebuffer, *attached;
    int64_t unit, first_layer, plane;
    bool captures;
} state;

// `n` holds the numbers of the call, in the order that recorded.h gives.
typedef void Handler(const void *pointer, const int64_t *n);
#define HANDLER(name)                                                                              \
    static void name(G_GNUC_UNUSED const void *pointer, G_GNUC_UNUSED const int64_t *n)
#define EMIT(...) ADD(state.recording->list, __VA_ARGS__)

static Object *object(int64_t id)
{
    Object *found = id >= FIRST_ID ? state.recording->script->objects->pdata[id - FIRST_ID] : NULL;
    return found && found->same_as ? object(found->same_as) : found;
}

static Object *buffer_at(int64_t target)
{
    return g_hash_table_lookup(state.buffers, GINT_TO_POINTER(target));
}

static const Plan *plan(void)
{
    return state.recording->script->job->base.plan;
}

// For a binding that served only the call in hand, which names the object itself.
static void drop_last(Operation op)
{
    GPtrArray *list = state.recording->list;
    if (list->len > 0 && statement_at(list, list->len - 1)->op == op)
        g_ptr_array_remove_index(list, list->len - 1);
}

HANDLER(generate)
{
    GPtrArray *objects = state.recording->script->objects;
    for (int64_t i = 0; i < n[0]; i++) {
        Object made = {.id = FIRST_ID + objects->len};
        ((GLuint *)pointer)[i] = made.id;
        g_ptr_array_add(objects, g_memdup2(&made, sizeof made));
    }
}

HANDLER(bind_buffer)
{
    g_hash_table_insert(state.buffers, GINT_TO_POINTER(n[0]), object(n[1]));
}

HANDLER(active_texture)
{
    state.unit = n[0] - GL_TEXTURE0;
}

HANDLER(bind_texture)
{
    state.texture = object(n[1]);
    if (state.texture && state.recording->in_pass)
        EMIT(bind_texture, NUMBER(state.unit), OBJECT(state.texture));
}

// The one framebuffer that is not the job's is the device's `no_target`.
HANDLER(bind_framebuffer)
{
    state.framebuffer = object(n[1]);
    if (state.framebuffer)
        EMIT(draw_to, OBJECT(state.framebuffer));
    else
        EMIT(draw_nowhere, {0});
}

// A buffer starts with no contents, or with zeros.
HANDLER(buffer_data)
{
    EMIT(buffer, OBJECT(buffer_at(n[0])), NUMBER(n[1]), ENUM(gl_name(n[2])));
    if (pointer)
        EMIT(zero_buffer, OBJECT(buffer_at(n[0])), NUMBER(0), NUMBER(n[1]));
}

HANDLER(tex_storage)
{
    state.texture->format = (GLenum)n[2];
    EMIT(texture, OBJECT(state.texture), ENUM(gl_name(n[0])), ENUM(gl_name(n[2])), NUMBER(n[3]),
         NUMBER(n[4]), NUMBER(n[5]));
}

// Steps that repeat each make views of their own, and here they share one.
HANDLER(tex_buffer)
{
    GPtrArray *list = state.recording->list;
    for (unsigned i = 0; i < list->len; i++) {
        const Argument *args = statement_at(list, i)->args;
        if (statement_at(list, i)->op == OP_view && g_str_equal(args[1].text, gl_name(n[1])) &&
            args[2].object == object(n[2]) && args[3].value == n[3] && args[4].value == n[4]) {
            state.texture->same_as = args[0].object->id;
            return;
        }
    }
    EMIT(view, OBJECT(state.texture), ENUM(gl_name(n[1])), OBJECT(object(n[2])), NUMBER(n[3]),
         NUMBER(n[4]));
}

HANDLER(attach)
{
    if (n[1] == GL_COLOR_ATTACHMENT0) {
        state.attached = object(n[2]);
        state.first_layer = n[4];
    }
}

HANDLER(draw_buffers)
{
    drop_last(OP_draw_to);
    state.framebuffer->format = state.attached->format;
    EMIT(target, OBJECT(state.framebuffer), OBJECT(state.attached), NUMBER(state.first_layer),
         NUMBER(n[0]));
}

// Gives the host's array that fills the object. A table is written when the kernel is made.
static Argument source_of(const Object *filled, GPtrArray **list)
{
    const PlanArray *array = plan_array_at(plan(), filled->array);
    *list = array->table ? state.recording->script->create : state.recording->list;
    if (array->table)
        return (Argument)OBJECT(record_table(state.recording, filled->array));
    return (Argument)CODE(export_input_name(plan(), array->input));
}

// Only a clear writes to a scratch array.
HANDLER(buffer_sub_data)
{
    const Object *buffer = buffer_at(n[0]);
    if (plan_array_at(plan(), buffer->array)->role == ARRAY_SCRATCH) {
        EMIT(zero_buffer, OBJECT(buffer), NUMBER(n[1]), NUMBER(n[2]));
        return;
    }
    GPtrArray *list = NULL;
    Argument source = source_of(buffer, &list);
    ADD(list, write_buffer, OBJECT(buffer), source, NUMBER(n[2] / 4));
}

static size_t texel_words(int64_t format, int64_t type)
{
    return format == GL_RED_INTEGER || type == GL_UNSIGNED_BYTE ? 1 : 4;
}

// Rows are uploaded in order, and the last may come from a padded copy.
HANDLER(tex_sub_image)
{
    drop_last(OP_bind_texture);
    Object *texture = state.texture;
    Statement rows = {OP_copy_rows,
                      {OBJECT(texture), NUMBER(n[0]), NUMBER(n[1]), NUMBER(n[2]), NUMBER(n[3]),
                       ENUM(gl_name(n[4])), ENUM(gl_name(n[5])),
                       OBJECT(buffer_at(GL_PIXEL_UNPACK_BUFFER)), NUMBER((uintptr_t)pointer)}};
    GPtrArray *list = state.recording->list;
    if (!buffer_at(GL_PIXEL_UNPACK_BUFFER)) {
        size_t words = MIN((size_t)(n[2] * n[3]) * texel_words(n[4], n[5]),
                           plan_array_at(plan(), texture->array)->words - texture->written);
        rows.op = OP_write_rows;
        rows.args[7] = source_of(texture, &list);
        rows.args[8] = (Argument)NUMBER(texture->written);
        rows.args[9] = (Argument)NUMBER(words);
        texture->written += words;
    }
    statements_add(list, rows);
}

HANDLER(copy_buffer)
{
    EMIT(copy_buffer, OBJECT(buffer_at(n[0])), NUMBER(n[2]), OBJECT(buffer_at(n[1])), NUMBER(n[3]),
         NUMBER(n[4]));
}

HANDLER(bind_range)
{
    statements_add(state.recording->list,
                   (Statement){n[0] == GL_SHADER_STORAGE_BUFFER ? OP_bind_storage : OP_capture_into,
                               {NUMBER(n[1]), OBJECT(object(n[2])), NUMBER(n[3]), NUMBER(n[4])}});
}

HANDLER(attribute)
{
    EMIT(attribute, NUMBER(n[0]), OBJECT(buffer_at(GL_ARRAY_BUFFER)), NUMBER(n[1]), NUMBER(n[2]),
         NUMBER((uintptr_t)pointer));
}

HANDLER(draw)
{
    if (n[0] == GL_TRIANGLES)
        EMIT(draw_triangle, {0});
    else if (state.captures)
        EMIT(capture_points, NUMBER(n[2]));
    else
        EMIT(draw_points, NUMBER(n[2]));
    state.captures = false;
}

// The one number that comes from the data, and so must not be taken from this run.
HANDLER(dispatch)
{
    size_t step = state.recording->step;
    if (plan_step_at(plan(), step)->extent_from)
        EMIT(dispatch_as_read, NUMBER(plan_step_at(plan(), step)->extent));
    else
        EMIT(dispatch, NUMBER(n[0]));
}

// Returns the place of the first word.
static uint32_t number_words(const void *words, size_t count)
{
    uint32_t first = state.recording->words_read;
    for (size_t i = 0; i < count; i++)
        ((uint32_t *)words)[i] = state.recording->words_read++;
    return first;
}

HANDLER(read_pixels)
{
    drop_last(OP_draw_to);
    Statement *read =
        EMIT(read_pixels, OBJECT(state.framebuffer), NUMBER(state.plane), NUMBER(n[1]),
             NUMBER(n[2]), NUMBER(n[3]), ENUM(gl_name(n[4])), ENUM(gl_name(n[5])));
    if (buffer_at(GL_PIXEL_PACK_BUFFER)) {
        read->op = OP_pack_pixels;
        read->args[7] = (Argument)OBJECT(buffer_at(GL_PIXEL_PACK_BUFFER));
        read->args[8] = (Argument)NUMBER((uintptr_t)pointer);
    } else {
        read->args[7] = (Argument)NUMBER(
            number_words(pointer, (size_t)(n[2] * n[3]) * texel_words(n[4], n[5])));
    }
}

HANDLER(read_words)
{
    EMIT(read_buffer, OBJECT(buffer_at(GL_COPY_READ_BUFFER)), NUMBER(n[0]),
         NUMBER(number_words(pointer, (size_t)n[0])));
}

// clang-format off
HANDLER(barrier)           { EMIT(barrier, {0}); }
HANDLER(begin_capture)     { state.captures = true; }
HANDLER(bind_image)        { EMIT(bind_image, NUMBER(n[0]), OBJECT(object(n[1])), ENUM(gl_name(n[6]))); }
HANDLER(blend)             { EMIT(blend, ENUM(gl_name(n[0]))); }
HANDLER(clear_floats)      { EMIT(clear_floats, NUMBER(n[0])); }
HANDLER(clear_words)       { EMIT(clear_words, NUMBER(n[0])); }
HANDLER(dispatch_indirect) { EMIT(dispatch_indirect, OBJECT(buffer_at(GL_DISPATCH_INDIRECT_BUFFER))); }
HANDLER(flush)             { EMIT(flush, {0}); }
HANDLER(invalidate)        { EMIT(invalidate, {0}); }
HANDLER(read_buffer)       { state.plane = n[0] - GL_COLOR_ATTACHMENT0; }
HANDLER(uniform)           { record_uniform(state.recording, n); }
HANDLER(use_program)       { record_program(state.recording); }
HANDLER(viewport)          { EMIT(viewport, NUMBER(n[0]), NUMBER(n[1]), NUMBER(n[2]), NUMBER(n[3])); }
// clang-format on

static void handle(GlesCall call, const void *pointer, const int64_t *numbers)
{
    static Handler *const handlers[CALL_COUNT] = {
        [CALL_ACTIVE_TEXTURE] = active_texture,
        [CALL_ATTACH] = attach,
        [CALL_ATTRIBUTE] = attribute,
        [CALL_BARRIER] = barrier,
        [CALL_BEGIN_CAPTURE] = begin_capture,
        [CALL_BIND_BUFFER] = bind_buffer,
        [CALL_BIND_FRAMEBUFFER] = bind_framebuffer,
        [CALL_BIND_IMAGE] = bind_image,
        [CALL_BIND_RANGE] = bind_range,
        [CALL_BIND_TEXTURE] = bind_texture,
        [CALL_BLEND] = blend,
        [CALL_BUFFER_DATA] = buffer_data,
        [CALL_BUFFER_SUB_DATA] = buffer_sub_data,
        [CALL_CLEAR_FLOATS] = clear_floats,
        [CALL_CLEAR_WORDS] = clear_words,
        [CALL_COPY_BUFFER] = copy_buffer,
        [CALL_DISPATCH] = dispatch,
        [CALL_DISPATCH_INDIRECT] = dispatch_indirect,
        [CALL_DRAW] = draw,
        [CALL_DRAW_BUFFERS] = draw_buffers,
        [CALL_FLUSH] = flush,
        [CALL_GENERATE] = generate,
        [CALL_INVALIDATE] = invalidate,
        [CALL_READ_BUFFER] = read_buffer,
        [CALL_READ_PIXELS] = read_pixels,
        [CALL_READ_WORDS] = read_words,
        [CALL_TEX_BUFFER] = tex_buffer,
        [CALL_TEX_STORAGE] = tex_storage,
        [CALL_TEX_SUB_IMAGE] = tex_sub_image,
        [CALL_UNIFORM] = uniform,
        [CALL_USE_PROGRAM] = use_program,
        [CALL_VIEWPORT] = viewport,
    };
    if (call != CALL_IMPLIED)
        handlers[call](pointer, numbers);
}

void calls_record(Recording *recording)
{
    g_clear_pointer(&state.buffers, g_hash_table_unref);
    memset(&state, 0, sizeof state);
    state.recording = recording;
    state.buffers = recording ? g_hash_table_new(NULL, NULL) : NULL;
    gles_recorder = recording ? handle : NULL;
}
