// The shader files embedded in the program. Paths start below kernels/ or backends/.
#pragma once

#include <glib.h>

// The file as written; it lives as long as the program.
const char *source_text(const char *path);

// The file with each `#include "path"` line replaced, once for each path. Interned. Opening
// comments are marked for glsl_clean, and each file's comes just before its own code. The text
// also starts with that of `path`.
const char *source_expanded(const char *path);

// `path` and all that it includes, as interned strings. The caller frees the array.
GPtrArray *source_files(const char *path);

// Compiles a whole compute shader with no driver, and returns the log if that fails. A build
// without Vulkan has no compiler, and finds nothing. The caller frees the log.
// It is defined in backend.c, which knows what was built.
char *source_errors(const char *shader);
