#include "reports/regression/history/history.h"
#include "bench/cli/commands.h"
#include "bench/cli/gate_options.h"
#include "bench/system/output_folder.h"

#include <stdio.h>

typedef enum { ACTION_ADD, ACTION_CHECK, ACTION_REPORT, ACTION_ACCEPT } Action;

typedef struct {
    Action action;
    const char *folder;
    GStrv words; // the action, the folder, and any results
    char *commit, *date, *filter, *reason, *output;
    GateOptions gate;
} Request;

static void request_clear(Request *request)
{
    g_strfreev(request->words);
    g_free(request->commit);
    g_free(request->date);
    g_free(request->filter);
    g_free(request->reason);
    g_free(request->output);
    gate_options_clear(&request->gate);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Request, request_clear)

static const char *const ACTIONS[] = {"add", "check", "report", "accept", NULL};
static const char *const USAGES[] = {
    "add FOLDER RESULTS... [--commit COMMIT] [--date DATE]",
    "check FOLDER [--threshold PERCENT] [--gate LIST]",
    "report FOLDER -o DIR [--threshold PERCENT] [--gate LIST]",
    "accept FOLDER --commit COMMIT [--filter GLOB] [--reason TEXT] [--threshold ...] [--gate ...]",
};

static bool fits_usage(const Request *request)
{
    unsigned words = g_strv_length(request->words);
    if ((request->output != NULL) != (request->action == ACTION_REPORT) ||
        ((request->filter || request->reason) && request->action != ACTION_ACCEPT))
        return false;
    if (request->action == ACTION_ADD)
        return words > 2 && !request->gate.threshold && !request->gate.phases;
    return words == 2 && !request->date &&
           (request->commit != NULL) == (request->action == ACTION_ACCEPT);
}

static bool parse(Request *request, GStrv arguments, GError **error)
{
    const Option entries[] = {
        {"commit", "COMMIT", "add: the run's label (default: the build's commit); accept: where",
         .value = &request->commit},
        {"date", "DATE", "add: the run's place in time, in ISO 8601 (default: its start)",
         .value = &request->date},
        {"filter", "GLOB", "accept: only in the cases whose id matches", .value = &request->filter},
        {"reason", "TEXT", "accept: why, for the reports", .value = &request->reason},
        {"out", "DIR", "report: the folder to write", 'o', .value = &request->output},
        {0},
    };
    g_autoptr(GOptionContext) context = new_option_context(
        "add|check|report|accept FOLDER [RESULTS...]",
        "Keeps runs in a folder, and finds the commits at which times stepped up or down.\n\n"
        "  add     Adds results of `run`\n"
        "  check   Lists the changes, and exits with 1 if a regression is open, or 3 if it cannot "
        "judge\n"
        "  report  Writes history.html with its charts, history.md and history.csv\n"
        "  accept  Marks a regression as meant, so that `check` passes",
        "Examples:\n  gpgpu-bench history add history results --commit $(git rev-parse HEAD)\n"
        "  gpgpu-bench history check history\n"
        "  gpgpu-bench history report history -o trends\n"
        "  gpgpu-bench history accept history --commit 5d6e7f8 --filter 'scan/*' --reason 'Exact "
        "sums'\n");
    options_add(context, "Runs:", entries);
    gate_options(context, &request->gate);
    if (!parse_arguments(context, arguments, &request->words, error))
        return false;
    if (!request->words[0])
        return usage_error(error,
                           "name an action: gpgpu-bench history add|check|report|accept FOLDER");
    if (!parse_name("action", request->words[0], ACTIONS, &request->action, error))
        return false;
    request->folder = request->words[1];
    return fits_usage(request) ||
           usage_error(error, "usage: gpgpu-bench history %s", USAGES[request->action]);
}

static bool add(const Request *request, GError **error)
{
    g_autoptr(Results) results = results_load((const char *const *)request->words + 2, error);
    if (!results || !history_add(request->folder, results, request->commit, request->date, error))
        return false;
    printf("Added to %s.\n", request->folder);
    return true;
}

static bool accept_change(const Request *request, const History *history, GError **error)
{
    size_t count = history_accept(history, request->commit, request->filter ? request->filter : "*",
                                  request->reason ? request->reason : "", error);
    if (count > 0)
        printf("Accepted %zu of %zu open regressions.\n", count, history_regressions(history));
    return count > 0;
}

static bool write_report(const History *history, const char *folder, GError **error)
{
    g_autoptr(FolderClaim) claim = claim_folder(folder, error);
    return claim && move_aside(folder, (const char *[]){HISTORY_REPORT_FILES, NULL}, error) &&
           history_write(history, folder, error);
}

int command_history(GStrv arguments, GError **error)
{
    g_auto(Request) request = {0};
    GateRules rules;
    if (!parse(&request, arguments, error) || !gate_options_read(&request.gate, &rules, error))
        return EXIT_USAGE;
    if (request.action == ACTION_ADD)
        return add(&request, error) ? EXIT_OK : EXIT_USAGE;

    g_autoptr(History) history = history_load(request.folder, rules, error);
    if (!history)
        return EXIT_USAGE;
    if (request.action == ACTION_ACCEPT)
        return accept_change(&request, history, error) ? EXIT_OK : EXIT_USAGE;
    if (request.output && !write_report(history, request.output, error))
        return EXIT_USAGE;
    g_autofree char *text = history_terminal(history);
    fputs(text, stdout);
    if (request.output)
        print_report_path(request.output, "history.html");
    return request.action == ACTION_CHECK ? judgement_status(history_judgement(history)) : EXIT_OK;
}
