// What the harnesses share.
#pragma once

#include <glib.h>
#include <stddef.h>
#include <stdint.h>

// What libFuzzer calls with each input. It aborts if a promise is broken, and otherwise returns 0.
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size); // NOLINT: libFuzzer's name

// An empty folder that lasts until the process exits.
const char *fuzz_folder(void);
// Saves an input in that folder, for a parser that takes a path. The caller frees the path.
char *fuzz_file(const char *name, const uint8_t *bytes, size_t size);
// Aborts unless there is an error exactly if the input was refused, and it is one line.
void assert_refusal_is_clear(gboolean refused, const GError *error);
