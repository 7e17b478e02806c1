#include "reports/store.h"

enum { TEXT_CHUNK_BYTES = 1 << 16 };

struct Store {
    GStringChunk *text;
    GPtrArray *blocks;
};

Store *store_new(void)
{
    Store *store = g_new(Store, 1);
    store->text = g_string_chunk_new(TEXT_CHUNK_BYTES);
    store->blocks = g_ptr_array_new_with_free_func(g_free);
    return store;
}

void store_free(Store *store)
{
    g_string_chunk_free(store->text);
    g_ptr_array_unref(store->blocks);
    g_free(store);
}

void *store_alloc(Store *store, size_t count, size_t size)
{
    void *block = g_malloc0_n(MAX(count, 1), size);
    g_ptr_array_add(store->blocks, block);
    return block;
}

static bool is_hazard(gunichar character)
{
    bool reorders = (character >= 0x202A && character <= 0x202E) ||
                    (character >= 0x2066 && character <= 0x2069);
    return g_unichar_iscntrl(character) || reorders || character == 0xFFFE || character == 0xFFFF;
}

static const char *store_clean(Store *store, const char *text, bool keep_lines)
{
    const char *rest = text;
    while (g_ascii_isprint(*rest))
        rest++;
    if (!*rest)
        return g_string_chunk_insert_len(store->text, text, rest - text);

    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_autoptr(GString) clean = g_string_new(NULL);
    for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        if (character == '\n' || character == '\t')
            g_string_append_unichar(clean, keep_lines ? character : ' ');
        else if (character != '\r')
            g_string_append_unichar(clean, is_hazard(character) ? 0xFFFD : character);
    }
    return g_string_chunk_insert(store->text, clean->str);
}

const char *store_line(Store *store, const char *text)
{
    return store_clean(store, text, false);
}

const char *store_lines(Store *store, const char *text)
{
    return store_clean(store, text, true);
}

const char *store_printf(Store *store, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return store_line(store, text);
}
