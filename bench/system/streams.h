// What the standard streams are connected to.
#pragma once

#include <stdbool.h>

// The width of the terminal on standard error: 0 if there is none, and vast if it does not say.
unsigned terminal_columns(void);

// From now on a write past a file size limit, or to a process that has died, only fails.
void ignore_write_signals(void);
// Whether standard output could not be written, unless its reader has left, as `head` does.
bool output_was_lost(void);

// A child's side of child_process.h: replies to each line with what `answer` gives, and frees that.
// Returns when the parent has no more, with whether all went well.
bool serve_parent(char *(*answer)(void *data, const char *line), void *data);
