// Memory that is handed out piece by piece, and freed all at once.
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct Arena Arena;

Arena *arena_new(void);
void arena_free(Arena *arena);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Arena, arena_free)

// Zeroed.
void *arena_alloc(Arena *arena, size_t count, size_t size);
void *arena_copy(Arena *arena, const void *data, size_t size);
// Takes over a block from g_malloc, and returns it.
void *arena_take(Arena *arena, void *block);
GPtrArray *arena_list(Arena *arena);

// Copies UTF-8 text, less whatever could steer a terminal, reorder a line or break XML.
const char *arena_line(Arena *arena, const char *text);
// The same, but keeps line ends and tabs.
const char *arena_lines(Arena *arena, const char *text);
const char *arena_printf(Arena *arena, const char *format, ...) G_GNUC_PRINTF(2, 3);
