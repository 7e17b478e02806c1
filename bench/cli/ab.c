#include "bench/ab/sequential_test.h"
#include "bench/cases/case_matrix.h"
#include "bench/cli/commands.h"
#include "bench/cli/gate_options.h"
#include "bench/input/numbers.h"
#include "bench/system/output_folder.h"

#define DEFAULT_MAX_TIME_S 120.0
#define MIN_OVERTIME_S 60.0
// Of the time, the part that is kept back for a last duel that overruns, and for the files.
#define RESERVE_SHARE 0.04
#define SOFTWARE_SIZE "64K"
#define HARDWARE_SIZE "4M"
#define ONE_CORE_END (1 << 18)

typedef struct {
    Side sides[SIDE_COUNT];
    Selection selection;
    RigOptions rig_options;
    GateOptions gate_options;
    char *folder, *max_time, *cores;
    bool fail_fast;
    bool default_size, default_variant; // whether `ab` chose them
    SeriesRules rules;
    SeriesResult result;
    GPtrArray *notes;
    FolderClaim *claim;
} Ab;

static void ab_clear(Ab *ab)
{
    for (SideId side = 0; side < SIDE_COUNT; side++)
        side_clear(&ab->sides[side]);
    selection_clear(&ab->selection);
    rig_options_clear(&ab->rig_options);
    gate_options_clear(&ab->gate_options);
    release_folder(ab->claim);
    g_free(ab->folder);
    g_free(ab->max_time);
    g_free(ab->cores);
    g_clear_pointer(&ab->result.all_cores, g_hash_table_unref);
    g_clear_pointer(&ab->notes, g_ptr_array_unref);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Ab, ab_clear)

// Every option but those of the selection.
static GOptionContext *own_options(Ab *ab)
{
    const Option entries[] = {
        {"base", "CMD", "The command line that starts the gpgpu-bench to compare with",
         .value = &ab->sides[SIDE_BASE].command_line},
        {"new", "CMD", "The command line that starts the one to judge",
         .value = &ab->sides[SIDE_NEW].command_line},
        {"out", "DIR", "The folder to write", 'o', .value = &ab->folder},
        {"max-time", "SECONDS",
         "Then go on only with cases that look 1.5 times slower (default 120)",
         .value = &ab->max_time},
        {"fail-fast", NULL, "Stop at the first regression", .flag = &ab->fail_fast},
        {"cores", "WHICH",
         "Host cores to time on: one or all (default: both up to 256K on software drivers)",
         .value = &ab->cores},
        {0},
    };
    GOptionContext *context = new_option_context(
        NULL,
        "Times two builds or two drivers in turns, and exits with 1 on a regression,\nor with 3 if "
        "it could not judge.\n"
        "With no --size or --input it takes the tuned variants at " SOFTWARE_SIZE
        " elements, or " HARDWARE_SIZE " on hardware.",
        "Examples:\n  gpgpu-bench ab --base old/gpgpu-bench --new build/gpgpu-bench -o ab\n"
        "  gpgpu-bench ab --base gpgpu-bench --new 'env VK_DRIVER_FILES=new.json gpgpu-bench' \\\n"
        "      --backend vulkan --variant tuned --size 1M --gate setup -o ab\n");
    options_add(context, "Sides:", entries);
    gate_options(context, &ab->gate_options);
    rig_options(context, &ab->rig_options);
    return context;
}

static bool parse(Ab *ab, GStrv arguments, GError **error)
{
    g_autoptr(GOptionContext) context = own_options(ab);
    selection_options(context, &ab->selection);
    static const char *const core_choices[] = {"all", "one", NULL};
    unsigned one_core = 0;
    double seconds = DEFAULT_MAX_TIME_S;
    if (!parse_arguments(context, arguments, NULL, error) ||
        !selection_validate(&ab->selection, error) ||
        !gate_options_read(&ab->gate_options, &ab->rules.gate, error) ||
        (ab->cores && !parse_name("choice of cores", ab->cores, core_choices, &one_core, error)) ||
        (ab->max_time && !parse_real("--max-time", ab->max_time, 0.001, 1e6, &seconds, error)))
        return false;
    if (!ab->sides[SIDE_BASE].command_line || !ab->sides[SIDE_NEW].command_line || !ab->folder)
        return usage_error(
            error, "name both sides and a folder: gpgpu-bench ab --base CMD --new CMD -o DIR");
    ab->rules.deadline_ms = ab->rules.start_ms + 1e3 * seconds * (1 - RESERVE_SHARE);
    ab->rules.overtime_ms = 1e3 * MAX(seconds, MIN_OVERTIME_S);
    ab->rules.fail_fast = ab->fail_fast;
    ab->rules.one_core_end = one_core ? SIZE_MAX : 0;
    return true;
}

static void replace_list(GStrv *list, const char *item)
{
    g_strfreev(*list);
    *list = g_strsplit(item, ",", -1);
}

static GArray *expand(Ab *ab, GError **error)
{
    g_ptr_array_set_size(ab->notes, 0);
    return expand_selection(&ab->selection, (Defaults){0}, ab->notes, error);
}

// Bad input is refused before any device is opened, so the default size starts as a guess.
static GArray *choose_cases(Ab *ab, GError **error)
{
    Selection *selection = &ab->selection;
    ab->default_size = selection_is_sweep(selection);
    ab->default_variant =
        !selection->sizes && !selection->inputs && !selection->variants && !selection->filters;
    if (ab->default_size)
        replace_list(&selection->sizes, SOFTWARE_SIZE);
    if (ab->default_variant)
        replace_list(&selection->variants, "tuned");
    g_autoptr(GArray) cases = expand(ab, error);
    if (!cases || !side_configure(&ab->sides[SIDE_BASE], &ab->rig_options, error) ||
        !side_configure(&ab->sides[SIDE_NEW], &ab->rig_options, error))
        return NULL;
    selection_note_unused(selection, cases, ab->notes);
    ab->claim = claim_folder(ab->folder, error);
    if (!ab->claim)
        return NULL;

    catch_interrupts();
    unsigned backends = cases_backends(cases);
    for (SideId side = 0; side < SIDE_COUNT; side++)
        if (!side_open(&ab->sides[side], &ab->rig_options, backends,
                       selection->backends ? backends : 0, error))
            return NULL;
    if (!ab->default_size || !rig_has_hardware(&ab->sides[SIDE_BASE].session.rig))
        return g_steal_pointer(&cases);
    replace_list(&selection->sizes, HARDWARE_SIZE);
    return expand(ab, error);
}

// A software driver's time depends on where the scheduler puts its threads, by far more than the
// threshold. So small changes are sought on one core, and only large ones on all.
static void choose_cores(Ab *ab)
{
    ab->rules.also_all_cores = !ab->cores && !rig_has_hardware(&ab->sides[SIDE_BASE].session.rig);
    if (ab->rules.also_all_cores)
        ab->rules.one_core_end = ONE_CORE_END;
}

// The words of the command line that select cases, with the defaults spelt out.
static GStrv selection_words(const Ab *ab, GStrv arguments)
{
    g_auto(Ab) scratch = {0};
    g_autoptr(GOptionContext) context = own_options(&scratch);
    g_option_context_set_ignore_unknown_options(context, true);
    g_auto(GStrv) rest = g_strdupv(arguments);
    g_option_context_parse_strv(context, &rest, NULL);

    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    g_strv_builder_addv(words, (const char **)rest + 1);
    if (ab->default_size)
        g_strv_builder_add_many(words, "--size", ab->selection.sizes[0], NULL);
    if (ab->default_variant)
        g_strv_builder_add_many(words, "--variant", ab->selection.variants[0], NULL);
    return g_strv_builder_end(words);
}

// The cases come from this build, which may be the very one that has lost some.
static GPtrArray *lost_cases(const Ab *ab, GStrv arguments)
{
    g_auto(GStrv) words = selection_words(ab, arguments);
    g_auto(GStrv) base = side_list(&ab->sides[SIDE_BASE], words);
    g_auto(GStrv) new = side_list(&ab->sides[SIDE_NEW], words);
    GPtrArray *lost = g_ptr_array_new_with_free_func(g_free);
    for (char **id = base; *id; id++)
        if (!g_strv_contains((const char *const *)new, *id))
            g_ptr_array_add(lost, g_strdup(*id));
    return lost;
}

static int conclude(Ab *ab, const GPtrArray *lost, GError **error)
{
    ResultsWriter *base_record = ab->sides[SIDE_BASE].session.record;
    g_autoptr(Results) base = record_finish(base_record, interrupted(), error);
    g_autoptr(Results) new =
        base ? record_finish(ab->sides[SIDE_NEW].session.record, interrupted(), error) : NULL;
    if (!new)
        return EXIT_USAGE;
    g_autoptr(RunDiff) diff = run_diff_new(base, new, ab->rules.gate, RUNS_INTERLEAVED);
    for (unsigned i = 0; i < lost->len; i++)
        if (!record_find(base_record, lost->pdata[i]))
            run_diff_add_missing(diff, lost->pdata[i]);
    for (unsigned i = 0; i < ab->notes->len; i++)
        run_diff_add_note(diff, ab->notes->pdata[i]);
    run_diff_add_all_cores(diff, ab->result.all_cores);
    if (ab->result.cut_short)
        run_diff_add_note(diff, "--fail-fast ended this at the first regression.");
    if (ab->sides[SIDE_NEW].session.unclean && ab->sides[SIDE_BASE].session.unclean)
        run_diff_add_note(diff, "Workers of both sides did not exit cleanly.");
    else if (ab->sides[SIDE_NEW].session.unclean)
        run_diff_add_failure(diff,
                             "Only the new side's workers did not exit cleanly: a regression.");
    int status = present_diff(diff, ab->folder, error);
    return interrupted() ? SIGNAL_EXIT + interrupted() : status;
}

int command_ab(GStrv arguments, GError **error)
{
    g_auto(Ab) ab = {.sides = {{"base"}, {"new"}},
                     .rules.start_ms = clock_ms(),
                     .notes = g_ptr_array_new_with_free_func(g_free)};
    if (!parse(&ab, arguments, error))
        return EXIT_USAGE;
    g_autoptr(GArray) cases = choose_cases(&ab, error);
    if (!cases)
        return EXIT_USAGE;
    selection_shard(&ab.selection, cases);
    progress_announce(cases);
    g_autoptr(GPtrArray) lost = lost_cases(&ab, arguments);
    if (!move_aside(ab.folder, (const char *[]){COMPARISON_FILES, NULL}, error))
        return EXIT_USAGE;
    for (SideId side = 0; side < SIDE_COUNT; side++)
        if (!side_begin(&ab.sides[side], arguments + 1, ab.folder, cases, error))
            return EXIT_USAGE;

    choose_cores(&ab);
    if (!series_run(ab.sides, cases, ab.rules, &ab.result, error))
        return EXIT_USAGE;
    int status = conclude(&ab, lost, error);
    // A shard may rightly be empty.
    return status == EXIT_NOTHING_RAN && cases->len == 0 ? EXIT_OK : status;
}
