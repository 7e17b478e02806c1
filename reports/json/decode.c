#include "reports/json/json.h"

#include "reports/model/properties.h"
#include "reports/model/text.h"

#include <jansson.h>
#include <math.h>

// Measurements stay within these, so that their sums and ratios are finite.
#define MIN_MEASUREMENT 1e-9
#define MAX_MEASUREMENT 1e18

enum { SLAB_BYTES = 1 << 16 };

typedef struct {
    Arena *arena;
    GString *complaint; // each caller puts its own part of the field's name in front
} Decoder;

static bool decode_fields(Decoder *decoder, const Schema *schema, json_t *json, void *object);

static bool should_be(Decoder *decoder, const char *expected)
{
    g_string_printf(decoder->complaint, " should be %s", expected);
    return false;
}

G_GNUC_PRINTF(2, 3) static bool within(Decoder *decoder, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *part = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_string_prepend(decoder->complaint, arena_line(decoder->arena, part));
    return false;
}

static bool decode_flag(Decoder *decoder, const json_t *json, bool *flag)
{
    *flag = json_is_true(json);
    return json_is_boolean(json) || should_be(decoder, "true or false");
}

static bool decode_whole(Decoder *decoder, const json_t *json, double min, double max,
                         uint64_t *whole)
{
    double number = json_number_value(json);
    if (!json_is_number(json) || number < min || number > max || number != floor(number))
        return should_be(
            decoder, arena_printf(decoder->arena, "a whole number from %.0f to %.0f", min, max));
    *whole = (uint64_t)number;
    return true;
}

static bool decode_optional(Decoder *decoder, const Field *field, const json_t *json,
                            Optional *optional)
{
    bool flag = false;
    uint64_t index = 0;
    bool read = field->kind == FIELD_INDEX ? decode_whole(decoder, json, 0, G_MAXINT, &index)
                                           : decode_flag(decoder, json, &flag);
    *optional = (Optional){.is_set = true, .value = (unsigned)index + flag};
    return read;
}

static bool decode_number(Decoder *decoder, const json_t *json, double max, double *number)
{
    *number = json_number_value(json);
    return (json_is_number(json) && *number >= 0 && *number <= max) ||
           should_be(decoder, *number > max ? "a smaller number" : "a number, 0 or more");
}

// A bare number is a list of one.
static bool decode_numbers(Decoder *decoder, const json_t *json, bool are_measured,
                           Numbers *numbers)
{
    size_t count = json_is_array(json) ? json_array_size(json) : 1;
    double *values = arena_alloc(decoder->arena, count, sizeof *values);
    *numbers = (Numbers){values, count};
    for (size_t i = 0; i < count; i++) {
        const json_t *item = json_is_array(json) ? json_array_get(json, i) : json;
        values[i] = json_number_value(item);
        if (are_measured && !decode_number(decoder, item, MAX_MEASUREMENT, &values[i]))
            return false;
        values[i] = are_measured && values[i] < MIN_MEASUREMENT ? 0 : values[i];
    }
    return true;
}

static bool decode_choice(Decoder *decoder, const Field *field, const json_t *json,
                          unsigned *choice)
{
    if (name_find(field->choices, json_string_value(json), choice))
        return true;
    g_autofree char *valid = g_strjoinv(", ", (char **)field->choices + !*field->choices[0]);
    return should_be(decoder, arena_printf(decoder->arena, "one of %s", valid));
}

static bool decode_text(Decoder *decoder, const Field *field, const json_t *json, const char **text)
{
    const char *raw = json_string_value(json);
    g_autofree char *path = raw && field->is_path ? g_uri_unescape_string(raw, NULL) : NULL;
    if (path)
        *text = arena_copy(decoder->arena, path, strlen(path) + 1);
    else if (raw)
        *text = (field->keeps_lines ? arena_lines : arena_line)(decoder->arena, raw);
    if (field->required && (!raw || !**text))
        return should_be(decoder, "text that is not empty");
    return raw || should_be(decoder, "text");
}

// Adds a struct to the list, or else text.
static bool decode_item(Decoder *decoder, const Field *field, json_t *json, GPtrArray *items)
{
    void *item = field->schema ? schema_new(field->schema, decoder->arena) : NULL;
    const char *text = "";
    bool read = item ? decode_fields(decoder, field->schema, json, item)
                     : decode_text(decoder, field, json, &text);
    g_ptr_array_add(items, item ? item : (void *)text);
    return read;
}

static bool decode_list(Decoder *decoder, const Field *field, json_t *json, GPtrArray *items)
{
    for (size_t i = 0; i < json_array_size(json); i++)
        if (!decode_item(decoder, field, json_array_get(json, i), items))
            return within(decoder, "[%zu]", i);
    return json_is_array(json) || should_be(decoder, "a list");
}

static bool decode_property(Decoder *decoder, const Field *field, json_t *json, Properties *list)
{
    Property *property = arena_alloc(decoder->arena, 1, sizeof *property);
    g_ptr_array_add(list, property);
    if (json_is_number(json) || json_is_number(json_array_get(json, 0)))
        return decode_numbers(decoder, json, false, &property->numbers);
    if (!json_is_array(json))
        return decode_text(decoder, field, json, &property->text);
    property->texts = arena_list(decoder->arena);
    return decode_list(decoder, field, json, property->texts);
}

static bool decode_by_name(Decoder *decoder, const Field *field, json_t *json, GPtrArray *items)
{
    const char *name = NULL;
    json_t *value = NULL;
    json_object_foreach(json, name, value) {
        if (!(field->schema ? decode_item : decode_property)(decoder, field, value, items))
            return within(decoder, ".%s", name);
        *(const char **)items->pdata[items->len - 1] = arena_line(decoder->arena, name);
    }
    return json_is_object(json) || should_be(decoder, "an object");
}

static bool decode_member(Decoder *decoder, const Field *field, json_t *json, void *member)
{
    switch (field->kind) {
    case FIELD_FLAG:
        return decode_flag(decoder, json, member);
    case FIELD_OPTIONAL_FLAG:
    case FIELD_INDEX:
        return decode_optional(decoder, field, json, member);
    case FIELD_COUNT:
        return decode_whole(decoder, json, 1, field->max ? (double)field->max : 0x1p53, member);
    case FIELD_NUMBER:
        return decode_number(decoder, json, INFINITY, member);
    case FIELD_NUMBERS:
        return decode_numbers(decoder, json, !field->is_signed, member);
    case FIELD_CHOICE:
        return decode_choice(decoder, field, json, member);
    case FIELD_TEXT:
        return decode_text(decoder, field, json, member);
    case FIELD_TEXTS:
    case FIELD_LIST:
        return decode_list(decoder, field, json, *(GPtrArray **)member);
    case FIELD_PROPERTIES:
    case FIELD_MAP:
        return decode_by_name(decoder, field, json, *(GPtrArray **)member);
    case FIELD_POINTER:
        *(void **)member = schema_new(field->schema, decoder->arena);
        return decode_fields(decoder, field->schema, json, *(void **)member);
    default:
        return decode_fields(decoder, field->schema, json, member);
    }
}

static bool decode_fields(Decoder *decoder, const Schema *schema, json_t *json, void *object)
{
    if (!json_is_object(json))
        return should_be(decoder, "an object");
    for (const Field *field = schema->fields; field->name; field++) {
        json_t *value = field->kind == FIELD_INLINE ? json : json_object_get(json, field->name);
        if (((value && !json_is_null(value)) || field->required) &&
            !decode_member(decoder, field, value, (char *)object + field->offset))
            return field->kind != FIELD_INLINE && within(decoder, ".%s", field->name);
    }
    return true;
}

// A large record parses to millions of small blocks, and freeing each took as long as making it.
// So they are cut from slabs, which are freed together.
static struct {
    GPtrArray *slabs;
    char *next;
    size_t left;
} tree;

static void *tree_alloc(size_t size)
{
    size = (size + sizeof(double) - 1) / sizeof(double) * sizeof(double);
    if (size > tree.left) {
        tree.left = MAX(size, SLAB_BYTES);
        tree.next = g_malloc(tree.left);
        g_ptr_array_add(tree.slabs, tree.next);
    }
    tree.left -= size;
    tree.next += size;
    return tree.next - size;
}

static void tree_keep(G_GNUC_UNUSED void *block)
{
}

bool json_decode(const Schema *schema, const char *text, size_t length, Arena *arena, void *object,
                 GError **error)
{
    g_autoptr(GPtrArray) slabs = g_ptr_array_new_with_free_func(g_free);
    tree.slabs = slabs;
    tree.left = 0;
    schema_init(schema, object, arena);
    size_t mark = length >= 3 ? text_mark_length(text) : 0;
    text += mark;
    length -= mark;
    json_error_t cause;
    json_set_alloc_funcs(tree_alloc, tree_keep);
    json_t *json = json_loadb(text, length, JSON_DECODE_INT_AS_REAL, &cause);
    json_set_alloc_funcs(g_malloc, g_free);
    if (!json) {
        bool is_cut = json_error_code(&cause) == json_error_premature_end_of_input ||
                      ((size_t)cause.position >= length && *text == '{');
        g_set_error(error, JSON_ERROR, is_cut ? JSON_ERROR_TRUNCATED : JSON_ERROR_SYNTAX,
                    "line %d: %s", cause.line, arena_line(arena, cause.text));
        return false;
    }
    g_autoptr(GString) complaint = g_string_new(NULL);
    if (decode_fields(&(Decoder){.arena = arena, .complaint = complaint}, schema, json, object))
        return true;
    g_set_error_literal(error, JSON_ERROR, JSON_ERROR_FIELD, complaint->str + 1);
    return false;
}
