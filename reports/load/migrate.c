// 0.1.0 kept each of these only inside some text.
#include "reports/load/record_file.h"
#include "reports/model/results.h"

static void add_shard(Record *record, Arena *arena)
{
    const char *text = "";
    for (unsigned i = 0; i < record->arguments->len; i++) {
        const char *word = record->arguments->pdata[i];
        if (g_str_equal(word, "--shard") && i + 1 < record->arguments->len)
            text = record->arguments->pdata[i + 1];
        else if (g_str_has_prefix(word, "--shard="))
            text = word + strlen("--shard=");
    }
    g_auto(GStrv) parts = g_strsplit(text, "/", 2);
    Shard shard = {.selection = ""};
    if (g_strv_length(parts) == 2 &&
        g_ascii_string_to_unsigned(parts[1], 10, 2, MAX_SHARDS, &shard.count, NULL) &&
        g_ascii_string_to_unsigned(parts[0], 10, 1, shard.count, &shard.index, NULL))
        g_ptr_array_add(record->shards, arena_copy(arena, &shard, sizeof shard));
}

void record_migrate(Record *record, Arena *arena)
{
    if (record->shards->len == 0)
        add_shard(record, arena);
    record->unclean |= g_ptr_array_find_with_equal_func(
        record->notes, "A worker did not exit cleanly, which counts as a failure.", g_str_equal,
        NULL);
    CaseKey parsed;
    for (EACH(CaseRecord, entry, record->entries.cases))
        if (entry->key.qualifiers->len == 0 && case_key_parse(entry->key.id, arena, &parsed))
            entry->key.qualifiers = parsed.qualifiers;
}
