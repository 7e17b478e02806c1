#include "reports/load/fields.h"

#include "reports/model/text.h"

#include <math.h>

// Measurements stay within these, so that their sums and ratios are finite.
#define MIN_MEASUREMENT 1e-9
#define MAX_MEASUREMENT 1e18

void field_complain(FieldReader *reader, const char *key, const char *expected)
{
    if (reader->complaint)
        return;
    g_autofree char *entry =
        reader->list ? g_strdup_printf("%s[%zu]%s", reader->list, reader->index, *key ? "." : "")
                     : g_strdup("");
    reader->complaint =
        g_strdup_printf("%s%s should be %s", entry, arena_line(reader->arena, key), expected);
}

void field_enter(FieldReader *reader, const char *list, size_t index, const json_t *entry)
{
    reader->list = list;
    reader->index = index;
    if (!json_is_object(entry))
        field_complain(reader, "", "an object");
}

static json_t *present(const json_t *parent, const char *key)
{
    json_t *value = json_object_get(parent, key);
    return json_is_null(value) ? NULL : value;
}

static json_t *typed(FieldReader *reader, const json_t *parent, const char *key, json_type type,
                     const char *expected)
{
    json_t *value = present(parent, key);
    if (!value || json_typeof(value) == type)
        return value;
    field_complain(reader, key, expected);
    return NULL;
}

json_t *field_object(FieldReader *reader, const json_t *parent, const char *key)
{
    return typed(reader, parent, key, JSON_OBJECT, "an object");
}

json_t *field_list(FieldReader *reader, const json_t *parent, const char *key)
{
    return typed(reader, parent, key, JSON_ARRAY, "a list");
}

bool field_flag(FieldReader *reader, const json_t *parent, const char *key)
{
    return !json_is_false(present(parent, key)) &&
           typed(reader, parent, key, JSON_TRUE, "true or false");
}

const char *field_text(FieldReader *reader, const json_t *parent, const char *key)
{
    json_t *value = typed(reader, parent, key, JSON_STRING, "text");
    return value ? arena_line(reader->arena, json_string_value(value)) : "";
}

const char *field_required_text(FieldReader *reader, const json_t *parent, const char *key)
{
    const char *text = field_text(reader, parent, key);
    if (!*text)
        field_complain(reader, key, "text that is not empty");
    return text;
}

unsigned field_choice(FieldReader *reader, const json_t *parent, const char *key,
                      const char *const *names)
{
    json_t *value = present(parent, key);
    const char *name = value ? json_string_value(value) : "";
    for (unsigned i = 0; names[i]; i++) {
        if (g_strcmp0(name, names[i]) == 0)
            return i;
    }
    g_autofree char *valid = g_strjoinv(", ", (char **)names + (g_strcmp0(names[0], "") == 0));
    field_complain(reader, key, arena_printf(reader->arena, "one of %s", valid));
    return 0;
}

static double number_up_to(FieldReader *reader, const json_t *value, const char *key, double most)
{
    double number = json_number_value(value);
    if (json_is_number(value) && number >= 0 && number <= most)
        return number;
    field_complain(reader, key, number > most ? "a smaller number" : "a number, 0 or more");
    return NAN;
}

double field_number(FieldReader *reader, const json_t *parent, const char *key)
{
    json_t *value = present(parent, key);
    return value ? number_up_to(reader, value, key, INFINITY) : NAN;
}

uint64_t field_count(FieldReader *reader, const json_t *parent, const char *key, uint64_t most)
{
    double number = json_number_value(present(parent, key));
    if (number >= 1 && number <= (double)most && number == floor(number))
        return (uint64_t)number;
    field_complain(
        reader, key,
        arena_printf(reader->arena, "a whole number from 1 to %" G_GUINT64_FORMAT, most));
    return 1;
}

Numbers field_numbers(FieldReader *reader, const json_t *parent, const char *key)
{
    json_t *value = present(parent, key);
    if (!value)
        return (Numbers){0};
    size_t count = json_is_array(value) ? json_array_size(value) : 1;
    double *values = arena_alloc(reader->arena, count, sizeof *values);
    for (size_t i = 0; i < count; i++) {
        json_t *item = json_is_array(value) ? json_array_get(value, i) : value;
        double number = number_up_to(reader, item, key, MAX_MEASUREMENT);
        values[i] = number >= MIN_MEASUREMENT ? number : 0;
    }
    return (Numbers){values, count};
}

static void append_scalar(GString *words, const json_t *value)
{
    if (json_is_string(value))
        g_string_append(words, json_string_value(value));
    else if (json_is_number(value))
        g_string_append(words, text_exact(json_number_value(value)).text);
    else if (json_is_boolean(value))
        g_string_append(words, json_is_true(value) ? "yes" : "no");
}

static void append_items(GString *words, const json_t *value, char separator)
{
    append_scalar(words, value);
    for (size_t i = 0; i < json_array_size(value); i++) {
        if (i > 0)
            g_string_append_c(words, separator);
        append_scalar(words, json_array_get(value, i));
    }
}

const char *field_words(FieldReader *reader, json_t *value, const char *left_out_key)
{
    if (!value)
        return "";
    g_autoptr(GString) words = g_string_new(NULL);
    append_items(words, value, ' ');
    const char *key = NULL;
    json_t *member = NULL;
    json_object_foreach(value, key, member) {
        if (g_strcmp0(key, left_out_key) == 0)
            continue;
        if (words->len > 0)
            g_string_append_c(words, ' ');
        g_string_append_c(g_string_append(words, key), '=');
        append_items(words, member, ':');
    }
    return arena_line(reader->arena, words->str);
}
