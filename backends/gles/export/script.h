// A job as statements, each a call of a function that gpu_*.in define in both languages. One
// script is printed as C, as JavaScript and in words.
#pragma once

#include "backends/export.h"
#include "backends/gles/job.h"
#include "backends/glsl/intern.h"

enum { MAX_LOOP_DEPTH = 3, MAX_ARGUMENTS = 10 };

// The function's name; the C type of what it makes, which is then its first argument; and what it
// does, with $0 to $9 for its arguments.
// clang-format off
#define OPERATION_TABLE(ROW)                                                                       \
    ROW(need_extension,  NULL, "the extension $0")                                                 \
    ROW(need_either,     NULL, "the extension $0 or $1")                                           \
    ROW(need_limit,      NULL, "$0 of $2 or more")                                                 \
    ROW(need_alignment,  NULL, "a $0 that divides $2")                                             \
    ROW(need_point_size, NULL, "points $0 pixels wide")                                            \
    ROW(need_workgroups, NULL, "$0 workgroups in a dispatch")                                      \
    ROW(need_version,    NULL, "OpenGL ES 3.$0")                                                   \
    ROW(buffer,  "GLuint",  "$0: a buffer of $1 bytes, $2")                                        \
    ROW(texture, "Texture", "$0: a $1 of $2, $3 x $4 x $5, with NEAREST and CLAMP_TO_EDGE")        \
    ROW(target,  "Target",  "$0: a framebuffer with $3 of the layers of $1, from layer $2")        \
    ROW(view,    "Texture", "$0: a buffer texture of $1 over $4 bytes of $2, from byte $3")        \
    ROW(table,   "const uint32_t *", "$0: the $2 little-endian words of the file $1")              \
    ROW(program, "GLuint",  "$0: the shaders $1.vert and $1.frag")                                 \
    ROW(feedback_program, "GLuint", "$0: the shaders $1.vert and $1.frag, capturing $2 as $3")     \
    ROW(compute_program,  "GLuint", "$0: the shader $1.comp")                                      \
    ROW(write_buffer,    NULL, "write $1 to the start of $0; words: $2")                          \
    ROW(write_rows,      NULL, "write $7 from word $8 to $3 x $4 texels of $0 at row $2 of "       \
                               "layer $1, as $5 and $6; words: $9")                                \
    ROW(zero_buffer,     NULL, "zero $2 bytes of $0, from byte $1")                                \
    ROW(copy_rows,       NULL, "copy $7, from byte $8, to $3 x $4 texels of $0 at row $2 of "      \
                               "layer $1, as $5 and $6")                                           \
    ROW(copy_buffer,     NULL, "copy $4 bytes from byte $1 of $0 to byte $3 of $2")                \
    ROW(use,             NULL, "use $0")                                                           \
    ROW(set_sampler,     NULL, "sampler $0 = unit $1")                                             \
    ROW(set_uint,        NULL, "uniform uint $0 = $1")                                             \
    ROW(set_uvec2,       NULL, "uniform uvec2 $0 = $1, $2")                                        \
    ROW(set_uvec3,       NULL, "uniform uvec3 $0 = $1, $2, $3")                                    \
    ROW(set_vec2,        NULL, "uniform vec2 $0 = $1, $2")                                         \
    ROW(bind_texture,    NULL, "bind $1 to unit $0")                                               \
    ROW(bind_storage,    NULL, "bind $3 bytes of $1, from byte $2, as storage buffer $0")          \
    ROW(bind_image,      NULL, "bind $1 as image $0, in $2")                                       \
    ROW(attribute,       NULL, "attribute $0: $2 UNSIGNED_INT of $1 every $3 bytes, from byte $4") \
    ROW(draw_to,         NULL, "draw to $0")                                                       \
    ROW(draw_nowhere,    NULL, "turn on RASTERIZER_DISCARD")                                       \
    ROW(invalidate,      NULL, "invalidate its old contents")                                      \
    ROW(clear_words,     NULL, "clear attachment $0 to unsigned 0")                                \
    ROW(clear_floats,    NULL, "clear attachment $0 to 0.0")                                       \
    ROW(viewport,        NULL, "viewport at $0, $1 of $2 x $3")                                    \
    ROW(blend,           NULL, "blend by $0, with the factors ONE and ONE")                        \
    ROW(capture_into,    NULL, "bind $3 bytes of $1, from byte $2, as feedback buffer $0")         \
    ROW(capture_points,  NULL, "draw $0 POINTS with transform feedback")                           \
    ROW(draw_points,     NULL, "draw $0 POINTS")                                                   \
    ROW(draw_triangle,   NULL, "draw 3 vertices as TRIANGLES")                                     \
    ROW(end_pass,        NULL, "unbind all that, and turn off what was turned on")                 \
    ROW(dispatch,        NULL, "dispatch $0 workgroups")                                           \
    ROW(dispatch_indirect, NULL, "dispatch the workgroups that $0 holds")                          \
    ROW(dispatch_as_read,  NULL, "dispatch as many workgroups as word 0 of `read`, $0 at most")    \
    ROW(barrier,         NULL, "memory barrier: storage, fetches, images, updates and commands")   \
    ROW(flush,           NULL, "flush")                                                            \
    ROW(read_pixels,     NULL, "read $3 x $4 texels at row $2 of attachment $1 of $0, as "         \
                               "$5 and $6, to word $7 of `read`")                                  \
    ROW(pack_pixels,     NULL, "read $3 x $4 texels at row $2 of attachment $1 of $0, as $5 and "  \
                               "$6, to byte $8 of $7")                                             \
    ROW(read_buffer,     NULL, "read the first $1 words of $0 to word $2 of `read`")               \
    ROW(take_words,      NULL, "take $3 words from word $2 of `read` to word $1 of the $0")        \
    ROW(take_runs,       NULL, "take $6 runs of $5 words: from word $3 of `read` in strides of "   \
                               "$4, to word $1 of the $0 in strides of $2")
// clang-format on

#define OPERATION_ID(name, ...) OP_##name,
typedef enum {
    OP_STEP, // its first argument is a comment on its body
    OP_LOOP,
    OPERATION_TABLE(OPERATION_ID)
} Operation;

// A GL object, or a table on the host.
typedef struct {
    const char *name;
    GLuint id;      // what the backend was given for it
    GLuint same_as; // if not 0, the id of the object that stands for it
    ArrayId array;  // that it holds, or 0
    GLenum format;  // of a texture, and of a framebuffer's texture
    size_t written; // the words that have been uploaded to it
} Object;

typedef enum { ARG_NONE, ARG_NUMBER, ARG_ENUM, ARG_STRING, ARG_CODE, ARG_OBJECT } ArgumentKind;

typedef struct {
    ArgumentKind kind;
    const char *text; // interned; an enum lacks its GL_
    const Object *object;
    int64_t value;
    int64_t strides[MAX_LOOP_DEPTH]; // what a turn of each loop adds, from the innermost level out
    unsigned shift, shift_level;     // or else the doublings in each turn of one loop
} Argument;

#define NUMBER(number)                                                                             \
    {                                                                                              \
        ARG_NUMBER, .value = (int64_t)(number)                                                     \
    }
#define ENUM(name)                                                                                 \
    {                                                                                              \
        ARG_ENUM, intern(name)                                                                     \
    }
#define STRING(string)                                                                             \
    {                                                                                              \
        ARG_STRING, intern(string)                                                                 \
    }
#define CODE(code)                                                                                 \
    {                                                                                              \
        ARG_CODE, intern(code)                                                                     \
    }
#define OBJECT(pointer)                                                                            \
    {                                                                                              \
        ARG_OBJECT, .object = (pointer)                                                            \
    }

typedef struct {
    Operation op;
    Argument args[MAX_ARGUMENTS];
    GPtrArray *body;       // of a step or a loop
    unsigned turns, level; // of a loop; one with none inside it is at level 0
} Statement;

typedef struct {
    GPtrArray *needs, *create, *upload, *dispatch, *read; // of Statement; `dispatch` holds steps
    GPtrArray *objects;
    GlesJob *job; // whose arrays name those objects
    GlesDevice device;
} Script;

// script.c
GPtrArray *statements_new(void);
Statement *statements_add(GPtrArray *list, Statement statement);
#define ADD(list, name, ...) statements_add(list, (Statement){OP_##name, {__VA_ARGS__}})
const char *gl_name(int64_t value);
// The object that holds that part of an array, such as its texture.
const Object *script_object(const Script *script, GLuint id);
// Whether the two are the same in all but their numbers.
bool statements_alike(const Statement *a, const Statement *b);
// Moves each uniform that never changes from the passes to the end of `create`.
void script_set_uniforms_once(Script *script);

static inline Statement *statement_at(const GPtrArray *list, size_t index)
{
    return list->pdata[index];
}

// record.c
// Adds the job's shaders and tables to `export`. It changes nothing on the device.
bool script_record(Script *script, const GlesJob *job, Export *export, GError **error);
void script_clear(Script *script);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Script, script_clear)

// calls.c
typedef struct {
    Script *script;
    Export *export;
    GPtrArray *list; // where statements go
    size_t step;
    bool in_pass;
    GHashTable *uniforms; // of the current program: each a Statement to fill, by location
    uint32_t words_read;  // each word that is read gets its place among them as its value
} Recording;

// Until it is called with NULL, GL calls become statements.
void calls_record(Recording *recording);

// resources.c
const Object *record_table(Recording *recording, ArrayId array);
// Makes the step's program current, and adds the statements that do so and that set its samplers.
void record_program(Recording *recording);
void record_uniform(Recording *recording, const int64_t *location_and_values);

// needs.c
void script_find_needs(Script *script);

// loops.c
// Turns statements that repeat, with numbers that grow evenly or double, into loops.
void fold_loops(GPtrArray *list);
// Adds the statements that put word places[i] of what was read at word i of the result.
void add_takes(GPtrArray *list, const uint32_t *places, size_t count);

// print.c
// The caller frees the text. EXPORT_PASSES stands for words.
char *statements_print(const GPtrArray *list, ExportTarget language, unsigned indent);
// The members of a C struct for all that the statements make.
char *statements_members(const GPtrArray *list);
