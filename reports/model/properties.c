#include "reports/model/properties.h"

#include "reports/model/text.h"

#include <math.h>

void properties_add(Properties *properties, Arena *arena, Property property)
{
    g_ptr_array_add(properties, arena_copy(arena, &property, sizeof property));
}

void properties_add_number(Properties *properties, Arena *arena, const char *name, double value)
{
    properties_add(properties, arena,
                   (Property){.name = name, .numbers = one_number(value, arena)});
}

const Property *properties_find(const Properties *properties, const char *name)
{
    static const Property none;
    for (unsigned i = 0; properties && i < properties->len; i++)
        if (g_str_equal(((const Property *)properties->pdata[i])->name, name))
            return properties->pdata[i];
    return &none;
}

const char *properties_text(const Properties *properties, const char *name)
{
    const char *text = properties_find(properties, name)->text;
    return text ? text : "";
}

double properties_number(const Properties *properties, const char *name, size_t index)
{
    Numbers numbers = properties_find(properties, name)->numbers;
    return index < numbers.count ? numbers.values[index] : (double)NAN;
}

static char *value_words(const Property *property)
{
    if (property->text || property->texts)
        return property->text ? g_strdup(property->text) : texts_join(property->texts, ":");
    GString *words = g_string_new(NULL);
    for (size_t i = 0; i < property->numbers.count; i++)
        text_list_add(words, ":", "%s", text_exact(property->numbers.values[i]).text);
    return g_string_free(words, false);
}

bool properties_equal(const Properties *a, const Properties *b)
{
    for (unsigned i = 0; i < a->len; i++) {
        const Property *own = a->pdata[i];
        g_autofree char *first = value_words(own);
        g_autofree char *second = value_words(properties_find(b, own->name));
        if (!g_str_equal(first, second))
            return false;
    }
    return a->len == b->len;
}

char *texts_join(const GPtrArray *texts, const char *separator)
{
    GString *joined = g_string_new(NULL);
    for (unsigned i = 0; texts && i < texts->len; i++)
        g_string_append(g_string_append(joined, i ? separator : ""), texts->pdata[i]);
    return g_string_free(joined, false);
}

char *properties_words(const Properties *properties, const char *left_out)
{
    GString *words = g_string_new(NULL);
    for (unsigned i = 0; i < properties->len; i++) {
        const Property *property = properties->pdata[i];
        g_autofree char *value = value_words(property);
        if (g_strcmp0(property->name, left_out) != 0)
            text_list_add(words, " ", "%s=%s", property->name, value);
    }
    return g_string_free(words, false);
}
