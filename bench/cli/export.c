#include "bench/cases/case_filter.h"
#include "bench/cases/case_matrix.h"
#include "bench/cli/commands.h"
#include "bench/process/device_set.h"
#include "bench/record/tuning_file.h"
#include "bench/system/cpu_version.h"
#include "bench/system/output_folder.h"

#include <stdio.h>

typedef struct {
    Selection selection;
    DeviceSet devices;
    unsigned target;
    const char *folder;
    const TuningFile *tuning;
} ExportCommand;

static void export_command_clear(ExportCommand *command)
{
    device_set_clear(&command->devices);
    selection_clear(&command->selection);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ExportCommand, export_command_clear)

static bool parse(ExportCommand *command, GStrv arguments, GError **error)
{
    const char *target = NULL;
    const char *tuning = NULL;
    DeviceFlags flags = {0};
    const Option options[] = {
        {"to", "TARGET", "c: a program with a Makefile; web: an ES module with a page",
         .value = &target},
        {"out", "DIR", "The folder to write, which must be new or empty", 'o',
         .value = &command->folder},
        {"tuning", "FILE", "Let `tuned` follow a file from `tune`", .value = &tuning},
        {0},
    };
    g_autoptr(GOptionContext) context = new_option_context(
        NULL, "Writes one case, `tuned` unless another is named, as code that stands alone.",
        "Examples:\n"
        "  gpgpu-bench export --workload scan --backend feedback --size 1M --to c -o scan\n"
        "  gpgpu-bench export --op channels --input photo.png --backend scatter --to web -o rgb\n");
    options_add(context, "Files:", options);
    selection_options(context, &command->selection);
    device_flags_add(context, &flags);
    if (!parse_arguments(context, arguments, NULL, error))
        return false;
    if (!target || !command->folder)
        return usage_error(error, "export needs %s",
                           target ? "-o with a folder to write" : "--to c or --to web");
    if (!parse_name("target", target, export_target_names, &command->target, error) ||
        !selection_read(&command->selection, error) ||
        !device_set_configure(&command->devices, flags, error))
        return false;
    command->tuning = tuning ? tuning_file_load(tuning, command->devices.arena, error) : NULL;
    return !tuning || command->tuning;
}

// Of the cases that differ only in their variant, `tuned` if it is there. None of the cpu's.
static void keep_exportable(GArray *cases, const Selection *selection)
{
    bool has_tuned = false;
    for (unsigned i = 0; i < cases->len; i++)
        has_tuned |= !selection->variants && g_str_equal(case_at(cases, i)->variant, "tuned");
    unsigned kept = 0;
    for (unsigned i = 0; i < cases->len; i++) {
        const Case *c = case_at(cases, i);
        if (c->backend != BACKEND_CPU && (!has_tuned || g_str_equal(c->variant, "tuned")))
            *case_at(cases, kept++) = *c;
    }
    g_array_set_size(cases, kept);
}

// The options that would choose this case, by name. The caller frees them.
static GHashTable *choices(const Case *c)
{
    GHashTable *values = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    g_hash_table_insert(values, "workload", g_strdup(c->op->workload));
    g_hash_table_insert(values, "op", g_strdup(c->op->name));
    g_hash_table_insert(values, "backend", g_strdup(backend_names[c->backend]));
    g_hash_table_insert(values, "variant", g_strdup(c->variant));
    g_hash_table_insert(values, "type", g_strdup(type_name(c->problem.type)));
    g_hash_table_insert(values, "size", g_strdup_printf("%zu", c->problem.n));
    g_hash_table_insert(values, "input", g_strdup(c->files[0]));
    for (const Parameter *parameter = parameters; parameter->name; parameter++)
        g_hash_table_insert(values, (void *)parameter->name,
                            parameter_spell(parameter, c, FOR_COMMAND));
    return values;
}

// Ops differ in all else too, so only the cases of the first one's op are set against each other.
static bool refuse_several(const GArray *cases, GError **error)
{
    const Case *first = case_at(cases, 0);
    g_autoptr(GHashTable) own = choices(first);
    g_autoptr(GHashTable) open = g_hash_table_new(g_str_hash, g_str_equal);
    for (unsigned i = 1; i < cases->len; i++) {
        const Op *op = case_at(cases, i)->op;
        if (op != first->op) {
            g_hash_table_add(open,
                             g_str_equal(op->workload, first->op->workload) ? "op" : "workload");
            continue;
        }
        g_autoptr(GHashTable) other = choices(case_at(cases, i));
        g_autoptr(GList) names = g_hash_table_get_keys(own);
        for (const GList *name = names; name; name = name->next)
            if (g_strcmp0(g_hash_table_lookup(own, name->data),
                          g_hash_table_lookup(other, name->data)) != 0)
                g_hash_table_add(open, name->data);
    }
    g_autoptr(GList) names = g_list_sort(g_hash_table_get_keys(open), (GCompareFunc)strcmp);
    g_autoptr(GString) options = g_string_new(NULL);
    for (const GList *name = names; name; name = name->next)
        text_list_add(options, name->next ? ", " : " and ", "--%s", (char *)name->data);
    return usage_error(error, "export takes one case, and this selects %u; give one value for %s",
                       cases->len, options->str);
}

static bool choose_case(ExportCommand *command, Case *c, GError **error)
{
    g_autoptr(GArray) cases = run_matrix(&command->selection, HARDWARE_SWEEP_END, error);
    if (!cases)
        return false;
    keep_exportable(cases, &command->selection);
    selection_shard(&command->selection, cases);
    if (cases->len == 0)
        return usage_error(error, "this selects no case on a GPU backend, so none to export");
    if (cases->len > 1)
        return refuse_several(cases, error);
    *c = *case_at(cases, 0);
    if (c->fps)
        return refuse_unused("fps", "exported code runs when it is called", error);
    bool is_web = command->target == EXPORT_WEB;
    if (!(platform_backends(is_web) >> c->backend & 1))
        return usage_error(error,
                           "%s runs %s a browser; export it --to %s, or name another backend",
                           backend_names[c->backend], is_web ? "only outside" : "only in",
                           export_target_names[is_web ? EXPORT_C : EXPORT_WEB]);
    return !command->tuning || tuning_file_entry(command->tuning, c) ||
           refuse_unused("tuning", "it is for `tuned` on the workloads and backends in its file",
                         error);
}

static bool is_unused(const char *folder, GError **error)
{
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    return !entries || !g_dir_read_name(entries) ||
           usage_error(error, "the folder %s has files in it; name a new or empty one with -o",
                       folder);
}

static int report(const ExportCommand *command, const Case *c, const Outcome *outcome,
                  GError **error)
{
    g_autofree char *id = case_id(c);
    if (outcome->status != STATUS_PASS && outcome->status != STATUS_UNCHECKED) {
        bool is_wrong =
            status_is_failure(outcome->status) && outcome->error_kind == ERROR_OF_DEVICE;
        bench_error(error, is_wrong ? EXIT_FAILED : EXIT_USAGE, "%s was not exported: %s", id,
                    outcome->reason);
        return EXIT_USAGE;
    }
    print_notes(command->selection.notes);
    if (outcome->status == STATUS_UNCHECKED)
        printf("The example expects only what the kernel gave just now, since %s.\n",
               outcome->reason);
    if (command->devices.by_api[backend_api(c->backend)]->kind == DEVICE_SOFTWARE &&
        c->caps == CAPS_NATIVE)
        puts("This is a software driver, so the export is planned for a basic hardware device.");
    printf("Exported %s to %s. Its README.md says how to run it.\n", id, command->folder);
    return EXIT_OK;
}

int command_export(GStrv arguments, GError **error)
{
    g_auto(ExportCommand) command = {0};
    Case c = {0};
    if (!parse(&command, arguments, error) || !choose_case(&command, &c, error) ||
        !is_unused(command.folder, error) ||
        !cpu_version_compile(command.selection.kernel, error) ||
        !device_set_open(&command.devices, 1U << c.backend, true, error))
        return EXIT_USAGE;
    bool is_new = !g_file_test(command.folder, G_FILE_TEST_EXISTS);
    g_autoptr(FolderClaim) claim = claim_folder(command.folder, error);
    if (!claim || !is_unused(command.folder, error))
        return EXIT_USAGE;
    device_set_try_claims(&command.devices, 1U << c.backend);

    Arena *arena = command.devices.arena;
    WorkerPool *pool = &command.devices.pool;
    ApiId api = backend_api(c.backend);
    const Outcome *outcome = device_set_absence(&command.devices, api, arena);
    if (!outcome) {
        Request request = begin_request(&c, arena);
        request.kind = REQUEST_EXPORT;
        request.target = command.target;
        request.dump = command.folder;
        request.tuning = command.tuning ? tuning_file_entry(command.tuning, &c) : NULL;
        pool_send(pool, api, request, pool->setup.timeout_s, arena);
        outcome = pool_receive(pool, api, arena).outcome;
    }
    g_clear_pointer(&claim, release_folder);
    if (is_new)
        (void)remove(command.folder); // only if nothing was written
    return report(&command, &c, outcome, error);
}
