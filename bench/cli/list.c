#include "bench/cases/case_matrix.h"
#include "bench/cli/commands.h"
#include "bench/process/device_set.h"

#include <stdio.h>

int command_list(GStrv arguments, GError **error)
{
    g_auto(Selection) selection = {0};
    g_autofree char *level_name = NULL;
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
    g_auto(RigOptions) device = {0};
    g_auto(Rig) rig = {0};
    rig_options(context, &device);

    Level level = LEVEL_DEFAULT;
    if (!parse_arguments(context, arguments, NULL, error) ||
        !selection_validate(&selection, error) || !rig_configure(&rig, &device, error) ||
        (level_name &&
         (!parse_level(level_name, &level, error) || !selection_takes_level(&selection, error))))
        return EXIT_USAGE;
    if (device.device || device.timeout || device.limits || device.disabled || device.validate)
        fputs("--device, --timeout, --limits, --disable and --validate do not change the list.\n",
              stderr);
    g_autoptr(GPtrArray) notes = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GArray) cases =
        level_name ? expand_checks(&selection, level, notes, error)
                   : expand_selection(&selection, (Defaults){SOFTWARE_SWEEP_END}, notes, error);
    if (!cases)
        return EXIT_USAGE;

    selection_note_unused(&selection, cases, notes);
    selection_shard(&selection, cases);
    for (unsigned i = 0; i < notes->len; i++)
        fprintf(stderr, "%s\n", (char *)notes->pdata[i]);
    for (unsigned i = 0; i < cases->len; i++) {
        g_autofree char *id = case_id(&g_array_index(cases, Case, i));
        puts(id);
    }
    return EXIT_OK;
}
