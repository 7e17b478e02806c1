#include "bench/cli/commands.h"
#include "bench/process/inventory.h"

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

int command_devices(GStrv arguments, GError **error)
{
    g_autoptr(GOptionContext) context =
        new_option_context(NULL, "Lists the devices, best first, each with the APIs that reach it.",
                           "Example:\n  gpgpu-bench devices\n  gpgpu-bench run --device 1\n");
    if (!parse_arguments(context, arguments, NULL, error))
        return EXIT_USAGE;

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
