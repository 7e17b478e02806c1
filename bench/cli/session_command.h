// What the command lines of `run` and `check` share.
#pragma once

#include "bench/cases/selection.h"
#include "bench/record/session.h"

typedef struct {
    Selection selection;
    Session session;
} SessionCommand;

// Parses the options that both take, besides those in `context`. It checks them all and makes the
// output folder, but opens no device.
bool session_command_parse(SessionCommand *command, Command kind, GOptionContext *context,
                           GStrv arguments, GError **error);
void session_command_clear(SessionCommand *command);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SessionCommand, session_command_clear)

// Opens the devices that `cases` need.
bool session_command_open(SessionCommand *command, const GArray *cases, GError **error);
// Keeps the cases of the selection's shard, and records which it is.
void session_command_shard(SessionCommand *command, GArray *cases);
// Stops the workers, writes the files, prints the summary and returns the exit status.
int session_command_finish(SessionCommand *command, GError **error);
