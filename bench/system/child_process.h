// A child process that answers each line on its standard input with one on its standard output.
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct Child Child;

// Runs `command`, or with NULL this program, with one more argument.
Child *child_start(GStrv command, const char *argument, GError **error);
// Ends its input, and waits. Returns false, and shows its log, if it did not exit cleanly.
bool child_stop(Child *child);
// Ends it at once.
void child_kill(Child *child);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Child, child_kill)

// The answer arrives during children_wait or child_receive.
void child_send(Child *child, const char *line, double timeout_s);
bool child_is_awaited(const Child *child);
// Until any child has news, or an interrupt comes.
void children_wait(void);

typedef struct {
    char *line; // NULL if there is none; the caller frees it
    bool timed_out;
    double timeout_s;
} ChildAnswer;

// Waits for the answer, or for an interrupt.
ChildAnswer child_receive(Child *child);
// What it has printed to standard error since the last call, or the end of that. The caller frees
// it.
char *child_take_log(Child *child);
// For one that gave no answer: how it ended. Shows its log. The caller frees the text.
char *child_describe_end(Child *child);
