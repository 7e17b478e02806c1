#include "bench/cli/commands.h"
#include "bench/process/device_set.h"
#include "bench/process/inventory.h"
#include "reports/json/json.h"

#include <stdio.h>

static void print_device(const PhysicalDevice *device, unsigned number, const DeviceChoice *choice)
{
    printf("%u  %s\n", number, device_kind_names[device->kind]);
    for (unsigned api = 0; api < GPU_API_COUNT; api++) {
        const DeviceRecord *record = device->by_api[api];
        if (record)
            printf("   %-6s  %s%s\n           %s\n", api_names[api], record->name,
                   record == choice->by_api[api] ? "  [default]" : "", record->driver);
    }
    if (device->kind == DEVICE_SOFTWARE)
        puts("   Software drivers run on the CPU: their timings do not carry over to GPUs.");
}

typedef struct {
    GPtrArray *devices;  // of DeviceRecord
    Properties *missing; // for each API without a device: why
} DefaultDevices;

// clang-format off
static const Schema DEFAULT_DEVICES_SCHEMA = SCHEMA(DefaultDevices,
    {FIELD(DefaultDevices, devices), FIELD_LIST, .always = true, .schema = &DEVICE_SCHEMA},
    {FIELD(DefaultDevices, missing), FIELD_PROPERTIES, .always = true});
// clang-format on

// Only an open device knows its capabilities.
static int print_defaults_as_json(void)
{
    g_auto(DeviceSet) set = {0};
    device_set_configure(&set, (DeviceFlags){0}, NULL);
    bool has_device = device_set_open(&set, platform_backends(IN_BROWSER) & ON_GPU, false, NULL);
    DefaultDevices *defaults = schema_new(&DEFAULT_DEVICES_SCHEMA, set.arena);
    bool broken = false;
    for (unsigned api = 0; api < GPU_API_COUNT; api++) {
        if (set.by_api[api])
            g_ptr_array_add(defaults->devices, set.by_api[api]);
        else if (set.trouble[api])
            properties_add(defaults->missing, set.arena,
                           (Property){.name = api_names[api], .text = set.trouble[api]});
        broken |= set.broken[api];
    }
    g_autofree char *text = json_encode(&DEFAULT_DEVICES_SCHEMA, defaults);
    puts(text);
    if (broken)
        return EXIT_FAILED;
    return has_device ? EXIT_OK : EXIT_NOT_JUDGED;
}

int command_devices(GStrv arguments, GError **error)
{
    g_autoptr(GOptionContext) context =
        new_option_context(NULL, "Lists the devices, best first, each with the APIs that reach it.",
                           "Example:\n  gpgpu-bench devices\n  gpgpu-bench run --device 1\n");
    bool json = false;
    const Option options[] = {
        {"json", NULL, "Give each API's default device and its capabilities, as JSON",
         .flag = &json},
        {0},
    };
    options_add(context, "Output:", options);
    if (!parse_arguments(context, arguments, NULL, error))
        return EXIT_USAGE;
    if (json)
        return print_defaults_as_json();

    g_autoptr(Arena) arena = arena_new();
    Inventory inventory = inventory_take(NULL, arena);
    DeviceChoice choice;
    inventory_choose(inventory.devices, NULL, &choice, NULL);
    for (unsigned i = 0; i < inventory.devices->len; i++)
        print_device(inventory.devices->pdata[i], i, &choice);
    if (choice.count > 1 && !choice.paired)
        puts("GLES and Vulkan could not be paired on one physical device.");
    bool broken = false;
    for (unsigned api = 0; api < GPU_API_COUNT; api++) {
        if (inventory.trouble[api])
            printf("%s: %s\n", api_names[api], inventory.trouble[api]);
        broken |= inventory.broken[api];
    }
    if (broken)
        return EXIT_FAILED;
    return inventory.devices->len > 0 ? EXIT_OK : EXIT_NOT_JUDGED;
}
