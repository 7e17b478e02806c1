#include "reports/load/merge.h"

#include "reports/load/migrate.h"
#include "reports/model/results.h"
#include "reports/model/text.h"

// The position in `devices` of the one for that API, which is added if there is none.
static size_t place_device(json_t *devices, json_t *device)
{
    for (size_t i = 0; i < json_array_size(devices); i++)
        if (json_equal(json_object_get(json_array_get(devices, i), "api"),
                       json_object_get(device, "api")))
            return i;
    json_array_append(devices, device);
    return json_array_size(devices) - 1;
}

// A case that comes twice stays so: reading the record settles it as reading the files did.
static void add_record(json_t *merged, json_t *record)
{
    static const char *const lists[] = {"cases", "ceilings", "sentinel", "probes", "shards"};
    static const char *const maps[] = {"variants", "shaders", "previews"};
    json_t *devices = json_object_get(merged, "devices");
    json_t *own = json_object_get(record, "devices");
    for (size_t i = 0; i < json_array_size(own); i++)
        place_device(devices, json_array_get(own, i));
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++) {
        size_t at = 0;
        json_t *entry = NULL;
        json_array_foreach(json_object_get(record, lists[i]), at, entry) {
            const json_t *index = json_object_get(entry, "device");
            json_t *device = index ? json_array_get(own, (size_t)json_number_value(index)) : NULL;
            if (device)
                json_object_set_new(entry, "device",
                                    json_integer((json_int_t)place_device(devices, device)));
            json_array_append(json_object_get(merged, lists[i]), entry);
        }
    }
    for (size_t i = 0; i < G_N_ELEMENTS(maps); i++)
        json_object_update(json_object_get(merged, maps[i]), json_object_get(record, maps[i]));
    json_object_update_missing(merged, record);
}

static json_t *start_record(const Testbed *testbed)
{
    json_t *merged = json_pack("{si sb sb s[] s[] s[] s[] s[] s[] s[] s{} s{} s{}}", "format",
                               RESULTS_FORMAT, "partial", testbed->partial, "unclean",
                               testbed->unclean, "notes", "devices", "cases", "ceilings",
                               "sentinel", "probes", "shards", "variants", "shaders", "previews");
    json_object_set_new(merged, "seconds", json_real(testbed->seconds));
    if (testbed->devices[API_GLES] && testbed->devices[API_VULKAN])
        json_object_set_new(merged, "paired", json_boolean(testbed->paired));
    for (unsigned i = 0; i < testbed->notes->len; i++)
        json_array_append_new(json_object_get(merged, "notes"),
                              json_string(testbed->notes->pdata[i]));
    return merged;
}

const GPtrArray *results_files(const Results *results)
{
    return results->files;
}

bool results_can_merge(const Results *results)
{
    return results->testbeds->len == 1;
}

char *results_merge(const Results *results, GError **error)
{
    json_auto_t *merged = start_record(results->testbeds->pdata[0]);
    for (unsigned i = 0; i < results->files->len; i++) {
        g_autofree char *text = NULL;
        if (!g_file_get_contents(results->files->pdata[i], &text, NULL, error))
            return NULL;
        if (results->files->len == 1)
            return g_steal_pointer(&text);
        json_auto_t *record = json_loads(text + text_mark_length(text), 0, NULL);
        record_migrate(record);
        add_record(merged, record);
    }
    json_object_del(merged, "arguments");
    return json_dumps(merged, JSON_COMPACT);
}
