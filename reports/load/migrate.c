#include "reports/load/migrate.h"

#include "reports/load/load.h"

// 0.1.0 kept a record's shard only among its arguments.
static void add_shard(json_t *record)
{
    const json_t *arguments = json_object_get(record, "arguments");
    const char *text = NULL;
    for (size_t i = 0; i < json_array_size(arguments); i++) {
        const char *word = json_string_value(json_array_get(arguments, i));
        if (g_strcmp0(word, "--shard") == 0)
            text = json_string_value(json_array_get(arguments, i + 1));
        else if (word && g_str_has_prefix(word, "--shard="))
            text = word + strlen("--shard=");
    }
    g_auto(GStrv) parts = g_strsplit(text ? text : "", "/", 2);
    guint64 index = 0;
    guint64 count = 0;
    if (g_strv_length(parts) == 2 &&
        g_ascii_string_to_unsigned(parts[1], 10, 2, MAX_SHARDS, &count, NULL) &&
        g_ascii_string_to_unsigned(parts[0], 10, 1, count, &index, NULL))
        json_object_set_new(record, "shards",
                            json_pack("[{si si}]", "index", (int)index, "count", (int)count));
}

// And an unclean exit only as a note.
static void add_unclean(json_t *record)
{
    json_t *notes = json_object_get(record, "notes");
    for (size_t i = 0; i < json_array_size(notes); i++) {
        if (g_strcmp0(json_string_value(json_array_get(notes, i)),
                      "A worker did not exit cleanly, which counts as a failure.") == 0)
            json_object_set_new(record, "unclean", json_true());
    }
}

void record_migrate(json_t *record)
{
    if (!json_object_get(record, "shards"))
        add_shard(record);
    add_unclean(record);
}
