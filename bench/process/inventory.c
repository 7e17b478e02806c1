#include "bench/process/inventory.h"

#include "bench/errors.h"
#include "bench/process/worker_process.h"
#include "bench/system/memory.h"
#include "reports/model/text.h"

#define ENUMERATE_TIMEOUT_S 60.0

// Such as "V3D 4.2" and "V3D 4.2.14", or "Mali-G52 (Panfrost)" and "Mali-G52 r1".
static bool same_model(const char *a, const char *b)
{
    size_t length = MIN(strcspn(a, "("), strcspn(b, "("));
    return length > 0 && strncmp(a, b, length) == 0;
}

// Software drivers all run on the one CPU, whatever their UUIDs say.
static bool same_device(const DeviceRecord *a, const DeviceRecord *b)
{
    if (a->kind == DEVICE_SOFTWARE || b->kind == DEVICE_SOFTWARE)
        return a->kind == b->kind;
    return *a->uuid && *b->uuid ? g_str_equal(a->uuid, b->uuid) : same_model(a->name, b->name);
}

// Vulkan comes after GLES, and knows a device's kind better.
static const DeviceRecord *last_record(const DeviceRecord *const by_api[GPU_API_COUNT])
{
    const DeviceRecord *last = NULL;
    for (unsigned api = 0; api < GPU_API_COUNT; api++)
        last = by_api[api] ? by_api[api] : last;
    return last;
}

static int rank(const PhysicalDevice *device)
{
    int missing = 0;
    for (unsigned api = 0; api < GPU_API_COUNT; api++)
        missing += !device->by_api[api];
    return 100 * (device->kind == DEVICE_SOFTWARE) + 10 * missing + (int)device->kind;
}

static int by_rank(const void *a, const void *b)
{
    return rank(*(void *const *)a) - rank(*(void *const *)b);
}

GPtrArray *inventory_match(const GPtrArray *records, Arena *arena)
{
    GPtrArray *devices = arena_list(arena);
    for (unsigned i = 0; i < records->len; i++) {
        const DeviceRecord *record = records->pdata[i];
        unsigned at = 0;
        for (; at < devices->len; at++) {
            const PhysicalDevice *known = devices->pdata[at];
            if (!known->by_api[record->api] && same_device(last_record(known->by_api), record))
                break;
        }
        if (at == devices->len)
            g_ptr_array_add(devices, arena_alloc(arena, 1, sizeof(PhysicalDevice)));
        PhysicalDevice *device = devices->pdata[at];
        device->by_api[record->api] = record;
        device->kind = record->kind;
    }
    g_ptr_array_sort(devices, by_rank);
    return devices;
}

Inventory inventory_take(GStrv command, Arena *arena)
{
    Child *workers[GPU_API_COUNT] = {0};
    for (unsigned api = 0; api < GPU_API_COUNT; api++) {
        workers[api] = api_get(api) ? worker_start(command, NULL) : NULL;
        if (workers[api])
            worker_send(workers[api], (Request){.kind = REQUEST_ENUMERATE, .device.api = api},
                        ENUMERATE_TIMEOUT_S);
    }
    Inventory inventory = {0};
    GPtrArray *records = arena_list(arena);
    for (unsigned api = 0; api < GPU_API_COUNT; api++) {
        g_autoptr(Child) worker = workers[api];
        Reply reply =
            worker ? worker_receive(worker, arena) : (Reply){.devices = arena_list(arena)};
        for (unsigned i = 0; i < reply.devices->len; i++)
            ((DeviceRecord *)reply.devices->pdata[i])->api = api;
        g_ptr_array_extend(records, reply.devices, NULL, NULL);
        inventory.broken[api] = reply.failed;
        if (reply.failed)
            inventory.trouble[api] =
                arena_printf(arena, "looking for %s devices failed: %s%s", api_names[api],
                             reply.outcome->reason, memory_limit_hint());
        else if (reply.devices->len == 0 && backends_use_api(platform_backends(IN_BROWSER), api))
            inventory.trouble[api] =
                arena_printf(arena, "%s%s", api_remedy(api), memory_limit_hint());
    }
    inventory.devices = inventory_match(records, arena);
    return inventory;
}

static bool is_wanted(const PhysicalDevice *device, unsigned number, const char *wanted)
{
    guint64 asked = 0;
    if (g_ascii_string_to_unsigned(wanted, 10, 0, 99, &asked, NULL))
        return asked == number;
    for (unsigned api = 0; api < GPU_API_COUNT; api++) {
        const DeviceRecord *record = device->by_api[api];
        if (record && (strcasestr(record->name, wanted) || strcasestr(record->driver, wanted)))
            return true;
    }
    return false;
}

bool inventory_choose(const GPtrArray *devices, const char *wanted, DeviceChoice *choice,
                      GError **error)
{
    g_autoptr(GString) known = g_string_new(NULL);
    *choice = (DeviceChoice){0};
    for (unsigned i = 0; i < devices->len && !(wanted && last_record(choice->by_api)); i++) {
        const PhysicalDevice *device = devices->pdata[i];
        text_list_add(known, ", ", "%u (%s)", i, last_record(device->by_api)->name);
        for (unsigned api = 0; api < GPU_API_COUNT; api++) {
            if (choice->by_api[api] || (wanted && !is_wanted(device, i, wanted)))
                continue;
            choice->by_api[api] = device->by_api[api];
            choice->kinds[api] = device->kind;
        }
    }
    unsigned alike = 0;
    for (unsigned api = 0; api < GPU_API_COUNT; api++) {
        const DeviceRecord *record = choice->by_api[api];
        choice->count += record != NULL;
        alike += record && same_device(record, last_record(choice->by_api));
    }
    choice->paired = choice->count > 1 && alike == choice->count;
    return !wanted || choice->count > 0 ||
           usage_error(error, "unknown device '%s'; choose from %s", wanted,
                       known->len ? known->str : "none: no driver was found");
}
