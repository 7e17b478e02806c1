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
    const char *commit, *date, *filter, *reason, *output;
    GateOptions gate;
} HistoryCommand;

static const char *const ACTIONS[] = {"add", "check", "report", "accept", NULL};
static const char *const USAGES[] = {
    "add FOLDER RESULTS... [--commit COMMIT] [--date DATE]",
    "check FOLDER [--threshold PERCENT] [--gate LIST]",
    "report FOLDER -o DIR [--threshold PERCENT] [--gate LIST]",
    "accept FOLDER --commit COMMIT [--filter GLOB] [--reason TEXT] [--threshold ...] [--gate ...]",
};

static bool fits_usage(const HistoryCommand *command)
{
    unsigned words = g_strv_length(command->words);
    if ((command->output != NULL) != (command->action == ACTION_REPORT) ||
        ((command->filter || command->reason) && command->action != ACTION_ACCEPT))
        return false;
    if (command->action == ACTION_ADD)
        return words > 2 && !command->gate.threshold && !command->gate.phases;
    return words == 2 && !command->date &&
           (command->commit != NULL) == (command->action == ACTION_ACCEPT);
}

static bool parse(HistoryCommand *command, GStrv arguments, GError **error)
{
    const Option entries[] = {
        {"commit", "COMMIT", "add: the run's label (default: the build's commit); accept: where",
         .value = &command->commit},
        {"date", "DATE", "add: the run's place in time, in ISO 8601 (default: its start)",
         .value = &command->date},
        {"filter", "GLOB", "accept: only in the cases whose id matches", .value = &command->filter},
        {"reason", "TEXT", "accept: why, for the reports", .value = &command->reason},
        {"out", "DIR", "report: the folder to write", 'o', .value = &command->output},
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
        "Examples:\n  gpgpu-bench history add history out --commit $(git rev-parse HEAD)\n"
        "  gpgpu-bench history check history\n"
        "  gpgpu-bench history report history -o trends\n"
        "  gpgpu-bench history accept history --commit 5d6e7f8 --filter 'scan/*' --reason 'Exact "
        "sums'\n");
    options_add(context, "Runs:", entries);
    gate_options(context, &command->gate);
    if (!parse_arguments(context, arguments, &command->words, error))
        return false;
    if (!command->words[0])
        return usage_error(error,
                           "name an action: gpgpu-bench history add|check|report|accept FOLDER");
    if (!parse_name("action", command->words[0], ACTIONS, &command->action, error))
        return false;
    command->folder = command->words[1];
    return fits_usage(command) ||
           usage_error(error, "usage: gpgpu-bench history %s", USAGES[command->action]);
}

static bool add(const HistoryCommand *command, GError **error)
{
    g_autoptr(Results) results = results_load((const char *const *)command->words + 2, error);
    if (!results || !history_add(command->folder, results, command->commit, command->date, error))
        return false;
    printf("Added to %s.\n", command->folder);
    return true;
}

static bool accept_change(const HistoryCommand *command, const History *history, GError **error)
{
    size_t count = history_accept(history, command->commit, command->filter ? command->filter : "*",
                                  command->reason ? command->reason : "", error);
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
    HistoryCommand command = {0};
    GateRules rules;
    if (!parse(&command, arguments, error) || !gate_options_read(&command.gate, &rules, error))
        return EXIT_USAGE;
    if (command.action == ACTION_ADD)
        return add(&command, error) ? EXIT_OK : EXIT_USAGE;

    g_autoptr(History) history = history_load(command.folder, rules, error);
    if (!history)
        return EXIT_USAGE;
    if (command.action == ACTION_ACCEPT)
        return accept_change(&command, history, error) ? EXIT_OK : EXIT_USAGE;
    if (command.output && !write_report(history, command.output, error))
        return EXIT_USAGE;
    g_autofree char *text = history_terminal(history);
    fputs(text, stdout);
    if (command.output)
        print_report_path(command.output, "history.html");
    return command.action == ACTION_CHECK ? judgement_status(history_judgement(history)) : EXIT_OK;
}
