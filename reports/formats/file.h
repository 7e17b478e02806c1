// Where every output meets the file system.
#pragma once

#include <glib.h>
#include <stdbool.h>

bool make_output_folder(const char *folder, GError **error);
// Replaces the file atomically, and frees `text`.
bool write_output(const char *folder, const char *name, GString *text, GError **error);
