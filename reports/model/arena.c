#include "reports/model/arena.h"

struct Arena {
    GPtrArray *blocks, *lists;
};

Arena *arena_new(void)
{
    Arena *arena = g_new(Arena, 1);
    arena->blocks = g_ptr_array_new_with_free_func(g_free);
    arena->lists = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    return arena;
}

void arena_free(Arena *arena)
{
    if (!arena)
        return;
    g_ptr_array_unref(arena->lists);
    g_ptr_array_unref(arena->blocks);
    g_free(arena);
}

void *arena_take(Arena *arena, void *block)
{
    g_ptr_array_add(arena->blocks, block);
    return block;
}

void *arena_alloc(Arena *arena, size_t count, size_t size)
{
    return arena_take(arena, g_malloc0_n(MAX(count, 1), size));
}

void *arena_copy(Arena *arena, const void *data, size_t size)
{
    return arena_take(arena, g_memdup2(data, size));
}

GPtrArray *arena_list(Arena *arena)
{
    GPtrArray *list = g_ptr_array_new();
    g_ptr_array_add(arena->lists, list);
    return list;
}

static bool is_hazard(gunichar character)
{
    bool reorders = (character >= 0x202A && character <= 0x202E) ||
                    (character >= 0x2066 && character <= 0x2069);
    return g_unichar_iscntrl(character) || reorders || character == 0xFFFE || character == 0xFFFF;
}

static const char *arena_clean(Arena *arena, const char *text, bool keep_lines)
{
    const char *rest = text;
    while (g_ascii_isprint(*rest) || (keep_lines && *rest == '\n'))
        rest++;
    if (!*rest)
        return arena_take(arena, g_strdup(text));

    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_autoptr(GString) clean = g_string_new(NULL);
    for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        if (character == '\n' || character == '\t')
            g_string_append_unichar(clean, keep_lines ? character : ' ');
        else if (character != '\r')
            g_string_append_unichar(clean, is_hazard(character) ? 0xFFFD : character);
    }
    return arena_take(arena, g_strdup(clean->str));
}

const char *arena_line(Arena *arena, const char *text)
{
    return arena_clean(arena, text, false);
}

const char *arena_lines(Arena *arena, const char *text)
{
    return arena_clean(arena, text, true);
}

const char *arena_printf(Arena *arena, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return arena_line(arena, text);
}
