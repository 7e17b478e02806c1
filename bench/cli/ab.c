#include "bench/ab/sequential_test.h"
#include "bench/cases/case_filter.h"
#include "bench/cases/case_matrix.h"
#include "bench/cli/commands.h"
#include "bench/cli/gate_options.h"
#include "bench/input/numbers.h"
#include "bench/system/cpu_version.h"
#include "bench/system/output_folder.h"

#define DEFAULT_MAX_TIME_S 120.0
#define MIN_OVERTIME_S 60.0
// Of the time, the part that is kept back for a last case that overruns, and for the files.
#define RESERVE_SHARE 0.04
#define SOFTWARE_SIZE "64K"
#define HARDWARE_SIZE "4M"
#define ONE_CORE_END (1 << 18)

typedef struct {
    Side sides[SIDE_COUNT];
    Selection selection;
    DeviceFlags device_flags;
    const char *folder, *cores;
    SequenceRules rules;
    SequenceResult result;
    FolderClaim *claim;
} Ab;

static void ab_clear(Ab *ab)
{
    for (SideId side = 0; side < SIDE_COUNT; side++)
        side_clear(&ab->sides[side]);
    selection_clear(&ab->selection);
    release_folder(ab->claim);
    g_clear_pointer(&ab->result.all_cores, g_hash_table_unref);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Ab, ab_clear)

static bool parse(Ab *ab, GStrv arguments, GError **error)
{
    const char *max_time = NULL;
    GateOptions gate = {0};
    const Option entries[] = {
        {"base", "CMD", "The command line that starts the gpgpu-bench to compare with",
         .value = &ab->sides[SIDE_BASE].command_line},
        {"new", "CMD", "The command line that starts the one to judge",
         .value = &ab->sides[SIDE_NEW].command_line},
        {"out", "DIR", "The folder to write", 'o', .value = &ab->folder},
        {"max-time", "SECONDS",
         "Then go on only with cases that look 1.5 times slower (default 120)", .value = &max_time},
        {"fail-fast", NULL, "Stop at the first regression", .flag = &ab->rules.fail_fast},
        {"cores", "WHICH",
         "Host cores to time on: one or all (default: both up to 256K on software drivers)",
         .value = &ab->cores},
        {0},
    };
    g_autoptr(GOptionContext) context = new_option_context(
        NULL,
        "Times two builds or two drivers in turns, and exits with 1 on a regression,\nor with 3 if "
        "it could not judge.\n"
        "With no --size or --input it takes the tuned variants at " SOFTWARE_SIZE
        " elements, or " HARDWARE_SIZE " on hardware.",
        "Examples:\n  gpgpu-bench ab --base old/gpgpu-bench --new build/gpgpu-bench -o ab\n"
        "  gpgpu-bench ab --base gpgpu-bench --new 'env VK_DRIVER_FILES=new.json gpgpu-bench' \\\n"
        "      --backend vulkan --variant tuned --size 1M --gate setup -o ab\n");
    options_add(context, "Sides:", entries);
    gate_options(context, &gate);
    device_flags_add(context, &ab->device_flags);
    selection_options(context, &ab->selection);
    static const char *const core_choices[] = {"all", "one", NULL};
    unsigned one_core = 0;
    double seconds = DEFAULT_MAX_TIME_S;
    if (!parse_arguments(context, arguments, NULL, error) ||
        !selection_read(&ab->selection, error) ||
        !cpu_version_compile(ab->selection.kernel, error) ||
        !gate_options_read(&gate, &ab->rules.gate, error) ||
        (ab->cores && !parse_name("choice of cores", ab->cores, core_choices, &one_core, error)) ||
        (max_time && !parse_real("--max-time", max_time, 0.001, 1e6, &seconds, error)))
        return false;
    if (!ab->sides[SIDE_BASE].command_line || !ab->sides[SIDE_NEW].command_line || !ab->folder)
        return usage_error(
            error, "name both sides and a folder: gpgpu-bench ab --base CMD --new CMD -o DIR");
    ab->rules.deadline_ms = ab->rules.start_ms + 1e3 * seconds * (1 - RESERVE_SHARE);
    ab->rules.overtime_ms = 1e3 * MAX(seconds, MIN_OVERTIME_S);
    ab->rules.one_core_end = one_core ? SIZE_MAX : 0;
    return true;
}

// Bad input is refused before any device is opened, so the default size starts as a guess.
static GArray *choose_cases(Ab *ab, GError **error)
{
    static const char *software_size[] = {SOFTWARE_SIZE, NULL};
    static const char *hardware_size[] = {HARDWARE_SIZE, NULL};
    static const char *tuned[] = {"tuned", NULL};
    Selection *selection = &ab->selection;
    bool default_size = selection_is_sweep(selection);
    if (!selection->sizes && !selection->inputs && !selection->variants && !selection->filters)
        selection->variants = (GStrv)tuned;
    if (default_size)
        selection->sizes = (GStrv)software_size;
    g_autoptr(GArray) cases = run_matrix(selection, 0, error);
    if (!cases || !side_configure(&ab->sides[SIDE_BASE], ab->device_flags, error) ||
        !side_configure(&ab->sides[SIDE_NEW], ab->device_flags, error))
        return NULL;
    ab->claim = claim_folder(ab->folder, error);
    if (!ab->claim)
        return NULL;

    catch_interrupts();
    for (SideId side = 0; side < SIDE_COUNT; side++)
        if (!side_open(&ab->sides[side], cases_backends(cases), selection->backends != NULL, error))
            return NULL;
    if (!default_size || !device_set_has_hardware(&ab->sides[SIDE_BASE].session.devices))
        return g_steal_pointer(&cases);
    selection->sizes = (GStrv)hardware_size;
    return run_matrix(selection, 0, error);
}

// A software driver's time depends on where the scheduler puts its threads, by far more than the
// threshold. So small changes are sought on one core, and only large ones on all.
static void choose_cores(Ab *ab)
{
    ab->rules.also_all_cores =
        !ab->cores && !device_set_has_hardware(&ab->sides[SIDE_BASE].session.devices);
    if (ab->rules.also_all_cores)
        ab->rules.one_core_end = ONE_CORE_END;
}

// The cases come from this build, which may be the very one that has lost some.
static GPtrArray *lost_cases(const Ab *ab)
{
    g_auto(GStrv) words = selection_words(&ab->selection);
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
    ResultsWriter *base_writer = ab->sides[SIDE_BASE].session.writer;
    ResultsWriter *new_writer = ab->sides[SIDE_NEW].session.writer;
    g_autoptr(Results) base = writer_finish(base_writer, interrupted(), error);
    g_autoptr(Results) new = base ? writer_finish(new_writer, interrupted(), error) : NULL;
    if (!new)
        return EXIT_USAGE;
    g_autoptr(RunDiff) diff = run_diff_new(base, new, ab->rules.gate, RUNS_INTERLEAVED);
    for (unsigned i = 0; i < lost->len; i++)
        if (!writer_find(base_writer, lost->pdata[i]))
            run_diff_add_missing(diff, lost->pdata[i]);
    for (unsigned i = 0; i < ab->selection.notes->len; i++)
        run_diff_add_note(diff, ab->selection.notes->pdata[i]);
    run_diff_add_all_cores(diff, ab->result.all_cores);
    if (ab->result.cut_short)
        run_diff_add_note(diff, "--fail-fast ended this at the first regression.");
    if (new_writer->record.unclean && base_writer->record.unclean)
        run_diff_add_note(diff, "Workers of both sides did not exit cleanly.");
    else if (new_writer->record.unclean)
        run_diff_add_failure(diff,
                             "Only the new side's workers did not exit cleanly: a regression.");
    int status = present_diff(diff, ab->folder, error);
    return interrupted() ? SIGNAL_EXIT + interrupted() : status;
}

int command_ab(GStrv arguments, GError **error)
{
    g_auto(Ab) ab = {.sides = {{.name = "base"}, {.name = "new"}}, .rules.start_ms = clock_ms()};
    if (!parse(&ab, arguments, error))
        return EXIT_USAGE;
    g_autoptr(GArray) cases = choose_cases(&ab, error);
    if (!cases)
        return EXIT_USAGE;
    selection_shard(&ab.selection, cases);
    progress_announce(cases);
    g_autoptr(GPtrArray) lost = lost_cases(&ab);
    if (!move_aside(ab.folder, (const char *[]){COMPARISON_FILES, NULL}, error))
        return EXIT_USAGE;
    for (SideId side = 0; side < SIDE_COUNT; side++)
        if (!side_begin(&ab.sides[side], arguments + 1, ab.folder, cases, error))
            return EXIT_USAGE;

    choose_cores(&ab);
    if (!run_sequential_test(ab.sides, cases, ab.rules, &ab.result, error))
        return EXIT_USAGE;
    int status = conclude(&ab, lost, error);
    // A shard may rightly be empty.
    return status == EXIT_NOT_JUDGED && cases->len == 0 ? EXIT_OK : status;
}
