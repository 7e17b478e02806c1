#include "bench/cases/case_matrix.h"
#include "bench/cases/tuning.h"
#include "bench/cli/commands.h"
#include "bench/input/numbers.h"
#include "bench/process/device_set.h"
#include "bench/system/output_folder.h"
#include "bench/tune/search.h"
#include "version.h"

#include <glib/gstdio.h>
#include <stdio.h>

#define DEFAULT_SECONDS 100.0

enum { SOFTWARE_SIZE = 1 << 20, HARDWARE_SIZE = 1 << 24 };

typedef struct {
    Selection selection;
    RigOptions rig_options;
    Rig rig;
    char *output, *time;
    double seconds;
} Tune;

static void tune_clear(Tune *tune)
{
    rig_clear(&tune->rig);
    selection_clear(&tune->selection);
    rig_options_clear(&tune->rig_options);
    g_free(tune->output);
    g_free(tune->time);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Tune, tune_clear)

// An empty file is one that a script has made for the purpose.
static bool may_write(const char *path, GError **error)
{
    GStatBuf status;
    bool exists = g_stat(path, &status) == 0;
    if (exists && S_ISDIR(status.st_mode))
        return usage_error(error, "%s is a folder; -o takes the name of the file to write", path);
    bool is_file = exists && S_ISREG(status.st_mode);
    g_autoptr(json_t) earlier = is_file ? tuning_load(path, NULL) : NULL;
    if (exists && !earlier && !(is_file && status.st_size == 0))
        return usage_error(error, "%s exists and is not a tuning file; name another with -o", path);
    g_autofree char *folder = g_path_get_dirname(path);
    return make_writable_folder(folder, error);
}

static bool parse(Tune *tune, GStrv arguments, GError **error)
{
    const Option options[] = {
        {"out", "FILE", "The file to write (default tuning.json, if there is none yet)", 'o',
         .value = &tune->output},
        {"time", "SECONDS", "How long to search (default 100)", .value = &tune->time},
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
    rig_options(context, &tune->rig_options);
    tune->seconds = DEFAULT_SECONDS;
    if (!parse_arguments(context, arguments, NULL, error) ||
        !selection_validate(&tune->selection, error) ||
        !rig_configure(&tune->rig, &tune->rig_options, error) ||
        (tune->time && !parse_real("--time", tune->time, 1, 1e6, &tune->seconds, error)))
        return false;

    if (tune->selection.fps)
        return refuse_unused("fps", "`tune` times dispatches, and no frames", error);
    if (tune->selection.variants && !g_strv_equal((const char *const *)tune->selection.variants,
                                                  (const char *[]){"tuned", NULL}))
        return refuse_unused("variant", "`tune` tries every algorithm for `tuned`", error);
    if (!tune->output && g_file_test("tuning.json", G_FILE_TEST_EXISTS))
        return usage_error(error, "tuning.json exists; name it with -o to replace it");
    tune->output = tune->output ? tune->output : g_strdup("tuning.json");
    return may_write(tune->output, error);
}

// Cases of the sweep differ in their sizes and data without the user's asking.
static void note_left_out(const Selection *selection, const Case *taken, const Case *c,
                          GPtrArray *notes)
{
    Case like = *c;
    like.problem.n = selection_is_sweep(selection) ? taken->problem.n : c->problem.n;
    like.dist = selection->dists ? c->dist : taken->dist;
    if (case_same_problem(taken, &like) && taken->caps == c->caps)
        return;
    char *note = g_strdup_printf("`tune` takes one problem of %s, the first that the options give.",
                                 c->op->workload);
    if (g_ptr_array_find_with_equal_func(notes, note, g_str_equal, NULL))
        g_free(note);
    else
        g_ptr_array_add(notes, note);
}

// The first problem of each workload on each GPU backend.
static GArray *choose_cells(Tune *tune, GError **error)
{
    g_autoptr(GPtrArray) notes = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GArray) cases =
        expand_selection(&tune->selection, (Defaults){SOFTWARE_SIZE}, notes, error);
    if (!cases)
        return NULL;
    selection_note_unused(&tune->selection, cases, notes);
    selection_shard(&tune->selection, cases);
    unsigned backends = cases_backends(cases) & ~(unsigned)ON_CPU;
    catch_interrupts();
    if (!rig_open(&tune->rig, &tune->rig_options, backends, tune->selection.backends ? backends : 0,
                  error))
        return NULL;

    GArray *cells = g_array_new(false, false, sizeof(Case));
    g_autoptr(GHashTable) taken = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (unsigned i = 0; i < cases->len; i++) {
        Case *c = &g_array_index(cases, Case, i);
        g_autofree char *cell = tuning_cell(c);
        const Case *first = g_hash_table_lookup(taken, cell);
        if (first)
            note_left_out(&tune->selection, first, c, notes);
        if (first || c->backend == BACKEND_CPU || c->op->on_request)
            continue;
        g_hash_table_insert(taken, g_steal_pointer(&cell), c);
        c->variant = "tuned";
        if (selection_is_sweep(&tune->selection))
            c->problem.n = rig_has_hardware(&tune->rig) ? HARDWARE_SIZE : SOFTWARE_SIZE;
        g_array_append_val(cells, *c);
    }
    for (unsigned i = 0; i < notes->len; i++)
        fprintf(stderr, "%s\n", (char *)notes->pdata[i]);
    return cells;
}

static void print_finding(const char *cell, const Finding *finding)
{
    if (!finding->entry) {
        printf("%-20s not tuned: %s\n", cell, finding->trouble);
        return;
    }
    g_autoptr(GString) choice = g_string_new(json_text_at(finding->entry, "algorithm"));
    const char *name = NULL;
    json_t *value = NULL;
    json_object_foreach(json_object_get(finding->entry, "parameters"), name, value)
        g_string_append_printf(choice, " %s=%.0f", name, json_number_value(value));
    printf("%-20s %-36s %5.2fx the default, of %u tried", cell, choice->str, finding->gain,
           finding->tried);
    if (finding->wrong)
        printf("; %u failed the check", finding->wrong);
    putchar('\n');
}

static bool write_tuning(const Tune *tune, json_t *cells, GError **error)
{
    g_autoptr(json_t) file =
        json_pack("{si s{ss ss} s{} sO}", "format", TUNING_FORMAT, "tool", "version",
                  GPGPU_BENCH_VERSION, "commit", GPGPU_BENCH_COMMIT, "devices", "cells", cells);
    for (ApiId api = 0; api < API_CPU; api++)
        json_object_set(json_object_get(file, "devices"), api_names[api], tune->rig.devices[api]);
    g_autofree char *text = json_dumps(file, JSON_INDENT(2) | JSON_REAL_PRECISION(4));
    g_autofree char *line = g_strconcat(text, "\n", NULL);
    g_autofree char *folder = g_path_get_dirname(tune->output);
    g_autofree char *name = g_path_get_basename(tune->output);
    return move_aside(folder, (const char *[]){name, NULL}, error) &&
           g_file_set_contents(tune->output, line, -1, error);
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

    g_autoptr(json_t) cells = json_object();
    bool failed = false;
    for (unsigned i = 0; i < cases->len && !interrupted(); i++) {
        // Time that a cell leaves over goes to the later ones.
        double left_ms = start_ms + 1e3 * tune.seconds - clock_ms();
        const Case *c = &g_array_index(cases, Case, i);
        g_autofree char *cell = tuning_cell(c);
        g_auto(Finding) finding =
            search_cell(&tune.rig, c, clock_ms() + left_ms / (cases->len - i));
        print_finding(cell, &finding);
        json_object_set(cells, cell, finding.entry);
        failed |= finding.wrong > 0;
    }
    failed |= !crew_stop(&tune.rig.crew);
    if (json_object_size(cells) == 0) {
        bench_error(error, failed ? EXIT_FAILED : EXIT_NOTHING_RAN, "nothing was tuned%s",
                    cases->len ? ""
                               : ": `tune` is for the five workloads' own ops, on GPU backends");
        return EXIT_NOTHING_RAN;
    }
    if (!write_tuning(&tune, cells, error))
        return EXIT_USAGE;
    printf("\nTuning: %s\n", tune.output);
    if (interrupted())
        return SIGNAL_EXIT + interrupted();
    return failed ? EXIT_FAILED : EXIT_OK;
}
