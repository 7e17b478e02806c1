// A gap is the spaces and comments between two tokens. Its comments are all of the // kind.
#pragma once

#include <glib.h>
#include <stdbool.h>

// Starts each line of a file's opening comment, which is about all the code up to the next one.
#define OPENING "//!"

// Reads the gap at `text`, and returns where it ends: at a token, a comment that is never closed,
// or the end. Sets `ends_line` if a line ends in it, as the preprocessor sees lines.
const char *gap_read(const char *text, GString *gap, bool *ends_line);
unsigned gap_lines(const char *gap);
// Adds the gap after a line that has been taken out to the gap before that line, if there is one.
// A comment that this leaves with no code below it goes too.
void gap_join(GString *before, const char *after);
// Takes off the comment that ends the gap, unless that is an opening comment.
void gap_drop_last_comment(GString *gap);
