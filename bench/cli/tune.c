#include "bench/cases/case_filter.h"
#include "bench/cases/case_matrix.h"
#include "bench/cli/commands.h"
#include "bench/input/numbers.h"
#include "bench/process/device_set.h"
#include "bench/record/tuning_file.h"
#include "bench/system/output_folder.h"
#include "bench/tune/search.h"

#include <glib/gstdio.h>
#include <stdio.h>

#define DEFAULT_SECONDS 100.0

enum { SOFTWARE_SIZE = 1 << 20, HARDWARE_SIZE = 1 << 24 };

typedef struct {
    Selection selection;
    DeviceSet devices;
    const char *output;
    double seconds;
} Tune;

static void tune_clear(Tune *tune)
{
    device_set_clear(&tune->devices);
    selection_clear(&tune->selection);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Tune, tune_clear)

// An empty file is one that a script has made for the purpose.
static bool may_write(const char *path, GError **error)
{
    GStatBuf status;
    bool exists = g_stat(path, &status) == 0;
    if (exists && S_ISDIR(status.st_mode))
        return usage_error(error, "%s is a folder; -o takes the name of the file to write", path);
    g_autoptr(Arena) arena = arena_new();
    if (exists &&
        !(S_ISREG(status.st_mode) && (status.st_size == 0 || tuning_file_load(path, arena, NULL))))
        return usage_error(error, "%s exists and is not a tuning file; name another with -o", path);
    g_autofree char *folder = g_path_get_dirname(path);
    return make_writable_folder(folder, error);
}

static bool parse(Tune *tune, GStrv arguments, GError **error)
{
    const char *time = NULL;
    DeviceFlags flags = {0};
    const Option options[] = {
        {"out", "FILE", "The file to write (default tuning.json, if there is none yet)", 'o',
         .value = &tune->output},
        {"time", "SECONDS", "How long to search (default 100)", .value = &time},
        {0},
    };
    g_autoptr(GOptionContext) context = new_option_context(
        NULL,
        "Searches each workload's algorithms and parameters on each backend, for one problem.",
        "Examples:\n  gpgpu-bench tune -o tuning.json\n"
        "  gpgpu-bench tune --workload histogram --input photo.png -o photo.json\n"
        "  gpgpu-bench run --tuning tuning.json\n");
    options_add(context, "Search:", options);
    selection_options(context, &tune->selection);
    device_flags_add(context, &flags);
    tune->seconds = DEFAULT_SECONDS;
    if (!parse_arguments(context, arguments, NULL, error) ||
        !selection_read(&tune->selection, error) ||
        !device_set_configure(&tune->devices, flags, error) ||
        (time && !parse_real("--time", time, 1, 1e6, &tune->seconds, error)))
        return false;

    if (selection_values(&tune->selection, "fps"))
        return refuse_unused("fps", "`tune` times dispatches, and no frames", error);
    if (tune->selection.variants && !g_strv_equal((const char *const *)tune->selection.variants,
                                                  (const char *[]){"tuned", NULL}))
        return refuse_unused("variant", "`tune` tries every algorithm for `tuned`", error);
    if (!tune->output && g_file_test("tuning.json", G_FILE_TEST_EXISTS))
        return usage_error(error, "tuning.json exists; name it with -o to replace it");
    tune->output = tune->output ? tune->output : "tuning.json";
    return may_write(tune->output, error);
}

// Cases of the sweep differ in their sizes and data without the user's asking.
static void note_left_out(const Selection *selection, const Case *taken, const Case *c)
{
    Case like = *c;
    like.problem.n = selection_is_sweep(selection) ? taken->problem.n : c->problem.n;
    like.dist = selection_values(selection, "dist") ? c->dist : taken->dist;
    if (!case_same_problem(taken, &like) || taken->caps != c->caps)
        add_note(selection->notes,
                 "`tune` takes one problem of %s, the first that the options give.",
                 c->op->workload);
}

// The first problem of each workload on each GPU backend.
static GArray *choose_cells(Tune *tune, GError **error)
{
    g_autoptr(GArray) cases = run_matrix(&tune->selection, SOFTWARE_SIZE, error);
    if (!cases)
        return NULL;
    selection_shard(&tune->selection, cases);
    catch_interrupts();
    if (!device_set_open(&tune->devices, cases_backends(cases) & ON_GPU,
                         tune->selection.backends != NULL, error))
        return NULL;
    device_set_try_claims(&tune->devices, cases_backends(cases));

    GArray *cells = cases_new();
    g_autoptr(GHashTable) taken = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (unsigned i = 0; i < cases->len; i++) {
        Case *c = case_at(cases, i);
        g_autofree char *cell = tuning_cell(c->op, c->backend);
        const Case *first = g_hash_table_lookup(taken, cell);
        if (first)
            note_left_out(&tune->selection, first, c);
        if (first || c->backend == BACKEND_CPU || c->op->on_request)
            continue;
        g_hash_table_insert(taken, g_steal_pointer(&cell), c);
        c->variant = "tuned";
        if (selection_is_sweep(&tune->selection))
            c->problem.n = device_set_is_hardware(&tune->devices, backend_api(c->backend))
                               ? HARDWARE_SIZE
                               : SOFTWARE_SIZE;
        g_array_append_val(cells, *c);
    }
    device_set_note_claims(&tune->devices, tune->selection.notes);
    print_notes(tune->selection.notes);
    return cells;
}

static void print_finding(const char *cell, const Finding *finding)
{
    if (!finding->entry) {
        printf("%-20s not tuned: %s\n", cell, finding->trouble);
        return;
    }
    g_autofree char *knobs = properties_words(finding->entry->parameters, NULL);
    g_autofree char *choice = g_strjoin(" ", finding->entry->algorithm, knobs, NULL);
    printf("%-20s %-36s %5.2fx the default, of %u tried", cell, choice, finding->entry->gain,
           finding->tried);
    if (finding->wrong)
        printf("; %u failed the check", finding->wrong);
    putchar('\n');
}

int command_tune(GStrv arguments, GError **error)
{
    double start_ms = clock_ms();
    g_auto(Tune) tune = {0};
    if (!parse(&tune, arguments, error))
        return EXIT_USAGE;
    g_autoptr(GArray) cases = choose_cells(&tune, error);
    if (!cases)
        return EXIT_USAGE;

    g_autoptr(Arena) arena = arena_new();
    GPtrArray *cells = arena_list(arena);
    bool failed = false;
    for (unsigned i = 0; i < cases->len && !interrupted(); i++) {
        // Time that a cell leaves over goes to the later ones.
        double left_ms = start_ms + 1e3 * tune.seconds - clock_ms();
        const Case *c = case_at(cases, i);
        g_autofree char *cell = tuning_cell(c->op, c->backend);
        Finding finding =
            search_cell(&tune.devices, c, clock_ms() + left_ms / (cases->len - i), arena);
        print_finding(cell, &finding);
        if (finding.entry)
            g_ptr_array_add(cells, finding.entry);
        failed |= finding.wrong > 0;
    }
    failed |= !pool_stop(&tune.devices.pool);
    if (cells->len == 0) {
        bench_error(error, failed ? EXIT_FAILED : EXIT_NOT_JUDGED, "nothing was tuned%s",
                    cases->len ? ""
                               : ": `tune` is for the five workloads' own ops, on GPU backends");
        return EXIT_NOT_JUDGED;
    }
    if (!tuning_file_save(tune.output, tune.devices.by_api, cells, error))
        return EXIT_USAGE;
    printf("\nTuning: %s\n", tune.output);
    if (interrupted())
        return SIGNAL_EXIT + interrupted();
    return failed ? EXIT_FAILED : EXIT_OK;
}
