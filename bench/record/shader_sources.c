#include "bench/record/shader_sources.h"

#include "reports/model/results.h"

enum { KEY_DIGITS = 12 };

static char *key_of(const char *text, Arena *arena)
{
    char *key = arena_take(arena, g_compute_checksum_for_string(G_CHECKSUM_MD5, text, -1));
    key[KEY_DIGITS] = '\0';
    return key;
}

// Every file and most functions open with a comment, so a passage that two shaders share is cut
// alike in both, whatever comes before it.
static size_t piece_length(const char *text)
{
    const char *comment = strstr(text, "\n//");
    return comment ? (size_t)(comment + 1 - text) : strlen(text);
}

static GPtrArray *store_pieces(const char *text, GHashTable *known, Entries *entries, Arena *arena)
{
    GPtrArray *keys = arena_list(arena);
    while (*text) {
        char *piece = arena_take(arena, g_strndup(text, piece_length(text)));
        char *key = key_of(piece, arena);
        if (!g_hash_table_contains(known, key))
            properties_add(entries->pieces, arena, (Property){.name = key, .text = piece});
        g_ptr_array_add(keys, key);
        text += strlen(piece);
    }
    return keys;
}

GPtrArray *sources_store(const GPtrArray *sources, GHashTable *known, Entries *entries,
                         Arena *arena)
{
    GPtrArray *keys = arena_list(arena);
    for (EACH(const ShaderSource, source, sources)) {
        g_autofree char *whole = g_strjoin("\n", source->file, source->stage, source->text, NULL);
        char *key = key_of(whole, arena);
        g_ptr_array_add(keys, key);
        if (g_hash_table_contains(known, key))
            continue;
        ShaderSource stored = {.key = key,
                               .file = source->file,
                               .stage = source->stage,
                               .pieces = store_pieces(source->text, known, entries, arena)};
        g_ptr_array_add(entries->sources, arena_copy(arena, &stored, sizeof stored));
    }
    return keys;
}
