#include "bench/cli/commands.h"

#include "bench/system/memory.h"
#include "bench/system/streams.h"
#include "bench/worker/worker.h"
#include "reports/report.h"
#include "version.h"

#include <stdio.h>

static const struct {
    const char *name;
    int (*run)(GStrv arguments, GError **error);
    const char *summary;
} commands[] = {
    {"run", command_run, "Check and time cases, and write results and a report"},
    {"check", command_check, "Run the conformance suite"},
    {"tune", command_tune, "Search for this device's fastest algorithms and parameters"},
    {"export", command_export, "Write one case as a C program or a web page that stands alone"},
    {"report", command_report, "Rebuild the report from stored results, merging them"},
    {"ab", command_ab, "Time two builds or drivers in turns, and fail on a regression"},
    {"compare", command_compare, "Compare two stored results, and fail on a regression"},
    {"history", command_history, "Keep runs over time, and find where they changed"},
    {"devices", command_devices, "List the devices"},
    {"list", command_list, "List the ids of cases"},
};

static void print_usage(FILE *stream)
{
    fputs("Usage: gpgpu-bench COMMAND [OPTION...]\n\n"
          "Compares ways of computing on a GPU, and checks every result.\n\n",
          stream);
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
        fprintf(stream, "  %-9s %s\n", commands[i].name, commands[i].summary);
    fputs(
        "\n`gpgpu-bench COMMAND --help` gives options and examples; --version gives the version.\n",
        stream);
}

int judgement_status(Judgement judgement)
{
    static const ExitStatus statuses[] = {
        [JUDGED_PASSED] = EXIT_OK, [JUDGED_FAILED] = EXIT_FAILED, [NOT_JUDGED] = EXIT_NOT_JUDGED};
    return (int)statuses[judgement];
}

void print_notes(const GPtrArray *notes)
{
    for (unsigned i = 0; i < notes->len; i++)
        fprintf(stderr, "%s\n", (char *)notes->pdata[i]);
}

void print_report_path(const char *folder, const char *name)
{
    g_autofree char *report = g_build_filename(folder, name, NULL);
    g_autofree char *whole = g_canonicalize_filename(report, NULL);
    printf("\nReport: %s\n", whole);
}

void print_summary(const Results *results, const char *folder)
{
    g_autofree char *summary = report_terminal(results);
    fputs(summary, stdout);
    if (folder)
        print_report_path(folder, "report.html");
}

static int run_command(GStrv arguments, GError **error)
{
    const char *names[G_N_ELEMENTS(commands) + 1] = {0};
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
        names[i] = commands[i].name;
    unsigned index = 0;
    if (!parse_name("command", arguments[0], names, &index, error))
        return EXIT_USAGE;
    g_autofree char *name = g_strconcat("gpgpu-bench ", names[index], NULL);
    g_set_prgname(name);
    return commands[index].run(arguments, error);
}

int command_main(int argc, char **argv)
{
    const char *first = argc > 1 ? argv[1] : "";
    if (g_str_equal(first, "worker"))
        return worker_main();
    if (g_str_equal(first, "--version")) {
        puts("gpgpu-bench " GPGPU_BENCH_VERSION " (" GPGPU_BENCH_COMMIT ")");
        return EXIT_OK;
    }
    if (argc < 2 || g_strv_contains((const char *const[]){"--help", "-h", "help", NULL}, first)) {
        print_usage(argc < 2 ? stderr : stdout);
        return argc < 2 ? EXIT_USAGE : EXIT_OK;
    }

    ignore_write_signals();
    memory_guard();
    g_autoptr(GError) error = NULL;
    int status = run_command(argv + 1, &error);
    if (!error && output_was_lost())
        usage_error(&error, "cannot write to standard output; is the disk full?");
    if (!error)
        return status;
    fprintf(stderr, "gpgpu-bench: %s\n", error->message);
    return error->domain == BENCH_ERROR ? error->code : EXIT_USAGE;
}
