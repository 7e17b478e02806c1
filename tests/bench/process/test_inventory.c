#include "bench/process/inventory.h"
#include "tests/support/cases.h"

// A list of devices, each as `name:kind:uuid`.
static json_t *devices(const char *text)
{
    json_t *list = json_array();
    g_auto(GStrv) each = g_strsplit(text, " ", -1);
    for (GStrv device = each; *device; device++) {
        g_auto(GStrv) fields = g_strsplit(*device, ":", -1);
        json_array_append_new(list, json_pack("{ss ss ss*}", "name", fields[0], "kind", fields[1],
                                              "uuid", fields[2]));
    }
    return list;
}

static char *choice_among(const char *gles, const char *vulkan, const char *wanted)
{
    g_autoptr(json_t) gles_list = devices(gles);
    g_autoptr(json_t) vulkan_list = devices(vulkan);
    g_auto(Inventory) inventory = {0};
    inventory_fill(&inventory, (json_t *[]){gles_list, vulkan_list});
    DeviceChoice choice;
    g_autoptr(GError) error = NULL;
    if (!inventory_choose(&inventory, wanted, &choice, &error))
        return g_strdup(error->message);
    return g_strconcat(json_text_at(choice.sides[API_GLES], "name"), choice.paired ? "=" : "|",
                       json_text_at(choice.sides[API_VULKAN], "name"), NULL);
}

#define LAPTOP                                                                                     \
    "llvmpipe:software iris:hardware:1 geforce:hardware:2",                                        \
        "lavapipe:software:9 anv:integrated:1 rtx:discrete:2"

Test(inventory, prefers_hardware_and_pairs_the_apis_on_one_device)
{
    // GLES devices, Vulkan devices, --device, and the choice, with `=` for a pair.
    static const char *const machines[][4] = {
        {"llvmpipe:software", "lavapipe:software:9", NULL, "llvmpipe=lavapipe"},
        {LAPTOP, NULL, "geforce=rtx"},
        {LAPTOP, "1", "iris=anv"},
        {LAPTOP, "LAVA", "llvmpipe=lavapipe"},
        {LAPTOP, "mali", "unknown device 'mali'; choose from 0 (rtx), 1 (anv), 2 (lavapipe)"},
        {"first:hardware:1 twin:hardware:2", "b:discrete:2 a:discrete:1", NULL, "first=a"},
        {"iris:hardware:1", "rtx:discrete:2 anv:integrated:1", NULL, "iris=anv"},
        {"iris:hardware:1", "rtx:discrete:2 anv:integrated:1", "rtx", "|rtx"},
        {"llvmpipe:software mali:hardware", "lavapipe:software", NULL, "mali|lavapipe"},
        {"v3d:hardware", "v3dv:integrated", NULL, "v3d|v3dv"},
        {"", "radv:discrete:1", NULL, "|radv"},
        {"", "", "0", "unknown device '0'; choose from none: no driver was found"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(machines); i++) {
        g_autofree char *choice = choice_among(machines[i][0], machines[i][1], machines[i][2]);
        cr_expect_str_eq(choice, machines[i][3], "row %zu: %s", i, choice);
    }
}
