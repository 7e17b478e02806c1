#include "bench/commands/commands.h"
#include "bench/expansion.h"
#include "bench/rig.h"

#include <stdio.h>

int command_list(GStrv arguments, GError **error)
{
    g_auto(Selection) selection = {0};
    g_autofree char *level_name = NULL;
    const GOptionEntry entries[] = {
        {"level", 0, 0, G_OPTION_ARG_FILENAME, &level_name,
         "List the cases of `check` at this level: quick, default or full", "LEVEL"},
        G_OPTION_ENTRY_NULL,
    };
    g_autoptr(GOptionContext) context = new_option_context(
        NULL, "Lists the ids of the cases that `run` or `check` would take. It needs no device.",
        "Examples:\n  gpgpu-bench list --workload scan --size 1M\n"
        "  gpgpu-bench list --level default > caselist.txt\n");
    g_option_context_add_main_entries(context, entries, NULL);
    g_option_context_add_group(context, selection_options(&selection));
    // Taken and ignored, so that the selection of any other command can be listed as it stands.
    g_auto(RigOptions) unused = {0};
    g_option_context_add_group(context, rig_options(&unused));

    Level level = LEVEL_DEFAULT;
    if (!parse_arguments(context, arguments, NULL, error) ||
        !selection_validate(&selection, error) ||
        (level_name && !parse_level(level_name, &level, error)))
        return EXIT_USAGE;
    g_autoptr(GPtrArray) notes = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GArray) cases =
        level_name ? expand_checks(&selection, level, notes, error)
                   : expand_selection(&selection, (Defaults){SOFTWARE_SWEEP_END}, notes, error);
    if (!cases)
        return EXIT_USAGE;

    selection_shard(&selection, cases);
    for (unsigned i = 0; i < notes->len; i++)
        fprintf(stderr, "%s\n", (char *)notes->pdata[i]);
    for (unsigned i = 0; i < cases->len; i++) {
        g_autofree char *id = case_id(&g_array_index(cases, Case, i));
        puts(id);
    }
    return EXIT_WELL;
}
