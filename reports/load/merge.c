#include "reports/load/merge.h"

// Each entry of the list is `size` bytes, and has the index of its device at `offset`.
static void add_entries(Record *merged, GPtrArray *to, const Record *record, const GPtrArray *from,
                        size_t size, size_t offset, Arena *arena)
{
    for (unsigned i = 0; i < from->len; i++) {
        char *entry = arena_copy(arena, from->pdata[i], size);
        Optional *device = (void *)(entry + offset);
        device->is_set &= device->value < record->devices->len;
        if (device->is_set)
            *device = record_device_index(
                merged, ((DeviceRecord *)record->devices->pdata[device->value])->api);
        g_ptr_array_add(to, entry);
    }
}

#define ADD_ENTRIES(list, type)                                                                    \
    add_entries(merged, merged->entries.list, record, record->entries.list, sizeof(type),          \
                offsetof(type, device), results->arena)

Record *results_merge(const Results *results)
{
    if (results->testbeds->len != 1)
        return NULL;
    const Testbed *testbed = results->testbeds->pdata[0];
    Record *merged = arena_copy(results->arena, results->records->pdata[0], sizeof *merged);
    schema_init(&ENTRIES_SCHEMA, &merged->entries, results->arena);
    merged->arguments = NULL;
    merged->notes = testbed->notes;
    merged->shards = testbed->shards;
    merged->seconds = testbed->seconds;
    merged->partial = testbed->partial;
    merged->unclean = testbed->unclean;
    merged->paired = (Optional){.is_set = testbed_has_all_apis(testbed), .value = testbed->paired};
    merged->devices = arena_list(results->arena);
    for (ApiId api = 0; api < API_COUNT; api++)
        if (testbed->devices[api])
            g_ptr_array_add(merged->devices, (DeviceRecord *)testbed->devices[api]);
    // A case that comes twice stays so: reading the record settles it as reading the files did.
    for (EACH(const Record, record, results->records)) {
        ADD_ENTRIES(cases, CaseRecord);
        ADD_ENTRIES(ceilings, CeilingRecord);
        ADD_ENTRIES(sentinel, SentinelRecord);
        ADD_ENTRIES(probes, ProbeRecord);
        g_ptr_array_extend(merged->entries.variants, record->entries.variants, NULL, NULL);
        g_ptr_array_extend(merged->entries.shaders, record->entries.shaders, NULL, NULL);
        g_ptr_array_extend(merged->entries.sources, record->entries.sources, NULL, NULL);
        g_ptr_array_extend(merged->entries.pieces, record->entries.pieces, NULL, NULL);
        g_ptr_array_extend(merged->entries.previews, record->entries.previews, NULL, NULL);
    }
    return merged;
}
