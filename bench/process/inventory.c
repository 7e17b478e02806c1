#include "bench/process/inventory.h"

#include "bench/errors.h"
#include "bench/process/worker_process.h"
#include "bench/system/memory.h"

#define ENUMERATE_TIMEOUT_S 60.0

static DeviceKind kind_of(const json_t *side)
{
    DeviceKind kind = DEVICE_HARDWARE;
    return parse_name("kind", json_text_at(side, "kind"), device_kind_names, &kind, NULL)
               ? kind
               : DEVICE_HARDWARE;
}

// Software drivers all run on the one CPU, whatever their UUIDs say.
static bool same_device(const json_t *a, const json_t *b)
{
    if (kind_of(a) == DEVICE_SOFTWARE || kind_of(b) == DEVICE_SOFTWARE)
        return kind_of(a) == kind_of(b);
    return *json_text_at(a, "uuid") &&
           g_str_equal(json_text_at(a, "uuid"), json_text_at(b, "uuid"));
}

static int rank(const PhysicalDevice *device)
{
    bool both = device->sides[API_GLES] && device->sides[API_VULKAN];
    return 100 * (device->kind == DEVICE_SOFTWARE) + 10 * !both + (int)device->kind;
}

static int by_rank(const void *a, const void *b)
{
    return rank(a) - rank(b);
}

void inventory_fill(Inventory *inventory, json_t *const lists[API_CPU])
{
    GArray *devices = inventory->devices = g_array_new(false, true, sizeof(PhysicalDevice));
    for (ApiId api = API_GLES; api <= API_VULKAN; api++) {
        for (size_t i = 0; i < json_array_size(lists[api]); i++) {
            json_t *side = json_array_get(lists[api], i);
            unsigned at = api == API_GLES ? devices->len : 0;
            for (; at < devices->len; at++) {
                json_t *const *sides = g_array_index(devices, PhysicalDevice, at).sides;
                if (!sides[API_VULKAN] && same_device(sides[API_GLES], side))
                    break;
            }
            g_array_set_size(devices, MAX(devices->len, at + 1));
            // Vulkan comes second, and knows the kind better.
            g_array_index(devices, PhysicalDevice, at).sides[api] = json_incref(side);
            g_array_index(devices, PhysicalDevice, at).kind = kind_of(side);
        }
    }
    g_array_sort(devices, by_rank);
}

void inventory_take(Inventory *inventory, unsigned apis)
{
    Link *links[API_CPU] = {0};
    json_t *lists[API_CPU] = {0};
    for (ApiId api = 0; api < API_CPU; api++) {
        links[api] = apis >> api & 1 && api_get(api) ? link_start(inventory->command, NULL) : NULL;
        if (links[api])
            link_send(links[api], json_pack("{ss ss}", "do", "enumerate", "api", api_names[api]),
                      ENUMERATE_TIMEOUT_S);
    }
    for (ApiId api = 0; api < API_CPU; api++) {
        g_autoptr(Link) link = links[api];
        g_auto(Answer) answer = link ? link_receive(link) : (Answer){0};
        lists[api] = json_incref(json_object_get(answer.reply, "devices"));
        inventory->broken[api] = answer.reason != NULL;
        if (answer.reason)
            inventory->trouble[api] =
                g_strdup_printf("looking for %s devices failed: %s%s", api_names[api],
                                answer.reason, memory_limit_hint());
        else if (json_array_size(lists[api]) == 0)
            inventory->trouble[api] = g_strconcat(api_remedy(api), memory_limit_hint(), NULL);
    }
    inventory_fill(inventory, lists);
    for (ApiId api = 0; api < API_CPU; api++)
        json_decref(lists[api]);
}

void inventory_clear(Inventory *inventory)
{
    for (ApiId api = 0; api < API_CPU; api++) {
        for (unsigned i = 0; inventory->devices && i < inventory->devices->len; i++)
            json_decref(g_array_index(inventory->devices, PhysicalDevice, i).sides[api]);
        g_free(inventory->trouble[api]);
    }
    if (inventory->devices)
        g_array_unref(inventory->devices);
}

static bool is_wanted(const PhysicalDevice *device, unsigned number, const char *wanted)
{
    guint64 asked = 0;
    if (g_ascii_string_to_unsigned(wanted, 10, 0, 99, &asked, NULL))
        return asked == number;
    for (ApiId api = 0; api < API_CPU; api++)
        if (device->sides[api] && (strcasestr(json_text_at(device->sides[api], "name"), wanted) ||
                                   strcasestr(json_text_at(device->sides[api], "driver"), wanted)))
            return true;
    return false;
}

bool inventory_choose(const Inventory *inventory, const char *wanted, DeviceChoice *choice,
                      GError **error)
{
    g_autoptr(GString) known = g_string_new(NULL);
    *choice = (DeviceChoice){0};
    for (unsigned i = 0; i < inventory->devices->len; i++) {
        const PhysicalDevice *device = &g_array_index(inventory->devices, PhysicalDevice, i);
        const json_t *any = device->sides[device->sides[API_VULKAN] ? API_VULKAN : API_GLES];
        g_string_append_printf(known, "%s%u (%s)", i ? ", " : "", i, json_text_at(any, "name"));
        if (wanted && !is_wanted(device, i, wanted))
            continue;
        for (ApiId api = 0; api < API_CPU; api++)
            choice->sides[api] = choice->sides[api] ? choice->sides[api] : device->sides[api];
        if (wanted)
            break;
    }
    const json_t *gles = choice->sides[API_GLES];
    const json_t *vulkan = choice->sides[API_VULKAN];
    choice->paired = gles && vulkan && same_device(gles, vulkan);
    return !wanted || gles || vulkan ||
           usage_error(error, "unknown device '%s'; choose from %s", wanted,
                       known->len ? known->str : "none: no driver was found");
}
