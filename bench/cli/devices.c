#include "bench/cli/commands.h"
#include "bench/process/inventory.h"

#include <stdio.h>

static void print_device(const PhysicalDevice *device, unsigned number, const DeviceChoice *choice)
{
    printf("%u  %s\n", number, device_kind_names[device->kind]);
    for (ApiId api = 0; api < API_CPU; api++) {
        const json_t *side = device->sides[api];
        if (side)
            printf("   %-6s  %s%s\n           %s\n", api_names[api], json_text_at(side, "name"),
                   side == choice->sides[api] ? "  [default]" : "", json_text_at(side, "driver"));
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

    g_auto(Inventory) inventory = {0};
    DeviceChoice choice;
    inventory_take(&inventory, UINT_MAX);
    inventory_choose(&inventory, NULL, &choice, NULL);
    for (unsigned i = 0; i < inventory.devices->len; i++)
        print_device(&g_array_index(inventory.devices, PhysicalDevice, i), i, &choice);
    if (choice.sides[API_GLES] && choice.sides[API_VULKAN] && !choice.paired)
        puts("GLES and Vulkan could not be paired on one physical device.");
    for (ApiId api = 0; api < API_CPU; api++)
        if (inventory.trouble[api])
            printf("%s: %s\n", api_names[api], inventory.trouble[api]);
    if (inventory.broken[API_GLES] || inventory.broken[API_VULKAN])
        return EXIT_FAILED;
    return inventory.devices->len > 0 ? EXIT_OK : EXIT_NOTHING_RAN;
}
