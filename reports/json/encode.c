#include "reports/json/json.h"

#include "reports/model/properties.h"

#include <jansson.h>
#include <math.h>

static json_t *encode_object(const Schema *schema, const void *object);

// NULL for NaN.
static json_t *encode_number(double value)
{
    bool is_whole = fabs(value) < 0x1p53 && value == floor(value);
    return is_whole ? json_integer((json_int_t)value) : json_real(value);
}

static json_t *encode_numbers(Numbers numbers, bool single)
{
    if (single && numbers.count == 1)
        return encode_number(numbers.values[0]);
    json_t *list = json_array();
    for (size_t i = 0; i < numbers.count; i++)
        json_array_append_new(list, encode_number(numbers.values[i]));
    return list;
}

static json_t *encode_text(const Field *field, const char *text)
{
    g_autofree char *valid =
        field->is_path ? g_uri_escape_string(text, "/", false) : g_utf8_make_valid(text, -1);
    return json_string(valid);
}

static json_t *encode_items(const Field *field, const GPtrArray *items)
{
    json_t *list = json_array();
    for (unsigned i = 0; items && i < items->len; i++)
        json_array_append_new(list, field->schema ? encode_object(field->schema, items->pdata[i])
                                                  : encode_text(field, items->pdata[i]));
    return list;
}

static json_t *encode_property(const Field *field, const Property *property)
{
    if (property->text)
        return encode_text(field, property->text);
    return property->texts ? encode_items(field, property->texts)
                           : encode_numbers(property->numbers, true);
}

static json_t *encode_by_name(const Field *field, const GPtrArray *items)
{
    json_t *map = json_object();
    for (unsigned i = 0; items && i < items->len; i++)
        json_object_set_new(map, *(const char *const *)items->pdata[i],
                            field->schema ? encode_object(field->schema, items->pdata[i])
                                          : encode_property(field, items->pdata[i]));
    return map;
}

// NULL if the member is unknown.
static json_t *encode_member(const Field *field, const void *member)
{
    const Optional *optional = member;
    const void *const *pointer = member;
    switch (field->kind) {
    case FIELD_FLAG:
        return *(const bool *)member || field->always ? json_boolean(*(const bool *)member) : NULL;
    case FIELD_OPTIONAL_FLAG:
        return optional->is_set ? json_boolean(optional->value) : NULL;
    case FIELD_INDEX:
        return optional->is_set ? json_integer(optional->value) : NULL;
    case FIELD_COUNT:
        return *(const uint64_t *)member ? json_integer(*(const json_int_t *)member) : NULL;
    case FIELD_NUMBER:
        return encode_number(*(const double *)member);
    case FIELD_NUMBERS:
        return encode_numbers(*(const Numbers *)member, field->single);
    case FIELD_CHOICE:
        return json_string(field->choices[*(const unsigned *)member]);
    case FIELD_TEXT:
        return encode_text(field, *pointer ? *pointer : "");
    case FIELD_TEXTS:
    case FIELD_LIST:
        return encode_items(field, *pointer);
    case FIELD_PROPERTIES:
    case FIELD_MAP:
        return encode_by_name(field, *pointer);
    case FIELD_POINTER:
        return *pointer ? encode_object(field->schema, *pointer) : NULL;
    default:
        return encode_object(field->schema, member);
    }
}

static bool is_empty(const Field *field, const json_t *value)
{
    return field->kind != FIELD_POINTER &&
           (json_is_string(value) || json_is_array(value) || json_is_object(value)) &&
           json_string_length(value) + json_array_size(value) + json_object_size(value) == 0;
}

static json_t *encode_object(const Schema *schema, const void *object)
{
    json_t *json = json_object();
    for (const Field *field = schema->fields; field->name; field++) {
        json_auto_t *value = encode_member(field, (const char *)object + field->offset);
        if (field->kind == FIELD_INLINE)
            json_object_update(json, value);
        else if (value && (field->always || field->required || !is_empty(field, value)))
            json_object_set(json, field->name, value);
    }
    return json;
}

static char *encode(const Schema *schema, const void *object, size_t flags)
{
    // Out of memory, Jansson would silently lose a field.
    json_set_alloc_funcs(g_malloc, g_free);
    json_auto_t *json = encode_object(schema, object);
    return json_dumps(json, flags);
}

char *json_encode(const Schema *schema, const void *object)
{
    return encode(schema, object, JSON_COMPACT);
}

char *json_encode_indented(const Schema *schema, const void *object, unsigned digits)
{
    g_autofree char *text = encode(schema, object, JSON_INDENT(2) | JSON_REAL_PRECISION(digits));
    return g_strconcat(text, "\n", NULL);
}

bool json_same(const Schema *schema, const void *a, const void *b)
{
    json_auto_t *first = encode_object(schema, a);
    json_auto_t *second = encode_object(schema, b);
    return json_equal(first, second);
}
