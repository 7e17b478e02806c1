// Text files that users hand us.
#pragma once

#include <glib.h>

// Without its byte-order mark. The caller frees it.
char *read_text(const char *path, GError **error);
// The file's lines with white space trimmed. Any line ending and a byte-order mark are fine.
GStrv read_lines(const char *path, GError **error);
// The same with `#` comments cut off. Lines keep their numbers, so some are empty.
GStrv read_list(const char *path, GError **error);
