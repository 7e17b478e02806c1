#include "bench/process/inventory.h"
#include "tests/support/cases.h"

// Each device is `name:kind:uuid`.
static void add_devices(GPtrArray *records, ApiId api, const char *text, Arena *arena)
{
    g_auto(GStrv) each = g_strsplit(text, " ", -1);
    for (GStrv device = each; *device; device++) {
        g_auto(GStrv) fields = g_strsplit(*device, ":", -1);
        DeviceRecord *record = schema_new(&DEVICE_SCHEMA, arena);
        record->api = api;
        record->name = arena_line(arena, fields[0]);
        record->uuid = arena_line(arena, fields[2] ? fields[2] : "");
        cr_assert(parse_name("kind", fields[1], device_kind_names, &record->kind, NULL));
        g_ptr_array_add(records, record);
    }
}

static const char *name_of(const DeviceRecord *record)
{
    return record ? record->name : "";
}

static char *choice_among(const char *gles, const char *vulkan, const char *wanted)
{
    g_autoptr(Arena) arena = arena_new();
    GPtrArray *records = arena_list(arena);
    add_devices(records, API_GLES, gles, arena);
    add_devices(records, API_VULKAN, vulkan, arena);
    DeviceChoice choice;
    g_autoptr(GError) error = NULL;
    if (!inventory_choose(inventory_match(records, arena), wanted, &choice, &error))
        return g_strdup(error->message);
    return g_strconcat(name_of(choice.by_api[API_GLES]), choice.paired ? "=" : "|",
                       name_of(choice.by_api[API_VULKAN]), NULL);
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
        {"V3D-4.2:hardware", "V3D-4.2.14:integrated:7", "0", "V3D-4.2=V3D-4.2.14"},
        {"Mali-G52(Panfrost):hardware", "Mali-G52-r1:integrated:7", NULL,
         "Mali-G52(Panfrost)=Mali-G52-r1"},
        {"Mali-400:hardware", "radv:discrete:7", NULL, "Mali-400|radv"},
        {"", "radv:discrete:1", NULL, "|radv"},
        {"", "", "0", "unknown device '0'; choose from none: no driver was found"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(machines); i++) {
        g_autofree char *choice = choice_among(machines[i][0], machines[i][1], machines[i][2]);
        cr_expect_str_eq(choice, machines[i][3], "row %zu: %s", i, choice);
    }
}
