#include "reports/load/outline.h"

#include <stdbool.h>
#include <string.h>

// From an opening quote to just past the closing one.
static const char *skip_string(const char *at, const char *end)
{
    for (at++; at < end && *at != '"'; at++)
        at += *at == '\\' && at + 1 < end;
    return at < end ? at + 1 : end;
}

// To the comma or closing bracket that ends this member or item.
static const char *skip_item(const char *at, const char *end)
{
    size_t depth = 0;
    while ((at += strcspn(at, depth > 0 ? "\"[]{}" : "\"[]{},")) < end) {
        bool closes = *at == '}' || *at == ']';
        if (depth == 0 && (closes || *at == ','))
            break;
        depth += *at == '{' || *at == '[';
        depth -= closes;
        at = *at == '"' ? skip_string(at, end) : at + 1;
    }
    return MIN(at, end);
}

// Past `word` and any space before it; NULL if something else is there.
static const char *skip_word(const char *at, const char *end, const char *word)
{
    if (!at)
        return NULL;
    at = span_trimmed((Span){at, (size_t)(end - at)}).start;
    size_t length = strlen(word);
    return (size_t)(end - at) >= length && memcmp(at, word, length) == 0 ? at + length : NULL;
}

static const char *find_list(const char *at, const char *end, const char *quoted_key)
{
    for (at = skip_word(at, end, "{"); at; at = skip_word(skip_item(at, end), end, ",")) {
        const char *key_end = skip_word(at, end, quoted_key);
        if (key_end)
            return skip_word(skip_word(key_end, end, ":"), end, "[");
    }
    return NULL;
}

GString *outline_list(Span text, const char *quoted_key, GArray *items)
{
    const char *end = text.start + text.length;
    const char *list = find_list(text.start, end, quoted_key);
    if (!list || skip_word(list, end, "]"))
        return NULL;
    const char *item_end = list;
    for (const char *at = list; at; at = skip_word(item_end, end, ",")) {
        item_end = skip_item(at, end);
        Span item = {at, (size_t)(item_end - at)};
        g_array_append_val(items, item);
    }
    return g_string_append_len(g_string_new_len(text.start, list - text.start), item_end,
                               end - item_end);
}
