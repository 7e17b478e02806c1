#include "bench/cases/case_filter.h"
#include "bench/cases/case_matrix.h"
#include "bench/cli/commands.h"
#include "bench/process/device_set.h"

#include <stdio.h>

int command_list(GStrv arguments, GError **error)
{
    g_auto(Selection) selection = {0};
    const char *level_name = NULL;
    const Option options[] = {
        {"level", "LEVEL", "List the cases of `check` at this level: quick, default or full",
         .value = &level_name},
        {0},
    };
    g_autoptr(GOptionContext) context = new_option_context(
        NULL, "Lists the ids of the cases that `run` or `check` would take. It needs no device.",
        "Examples:\n  gpgpu-bench list --workload scan --size 1M\n"
        "  gpgpu-bench list --level default > caselist.txt\n");
    options_add(context, "Suite:", options);
    selection_options(context, &selection);
    // Taken so that the selection of any other command can be listed as it stands.
    DeviceFlags device = {0};
    g_auto(DeviceSet) devices = {0};
    device_flags_add(context, &device);

    if (!parse_arguments(context, arguments, NULL, error) || !selection_read(&selection, error) ||
        !device_set_configure(&devices, device, error))
        return EXIT_USAGE;
    if (device.device || device.timeout || device.limits || device.disabled || device.validate)
        fputs("--device, --timeout, --limits, --disable and --validate do not change the list.\n",
              stderr);
    g_autoptr(GArray) cases = level_name
                                  ? check_matrix(&selection, level_name, LEVEL_DEFAULT, error)
                                  : run_matrix(&selection, SOFTWARE_SWEEP_END, error);
    if (!cases)
        return EXIT_USAGE;

    selection_shard(&selection, cases);
    print_notes(selection.notes);
    for (unsigned i = 0; i < cases->len; i++) {
        g_autofree char *id = case_id(case_at(cases, i));
        puts(id);
    }
    return EXIT_OK;
}
