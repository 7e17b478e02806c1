// Exit statuses. A GError in this domain has one as its code; any other error means bad input.
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef enum { EXIT_OK, EXIT_FAILED, EXIT_USAGE, EXIT_NOT_JUDGED } ExitStatus;
enum { SIGNAL_EXIT = 128 }; // plus the number of the signal that interrupted

#define BENCH_ERROR g_quark_from_static_string("gpgpu-bench-error")

// Both return false.
bool bench_error(GError **error, ExitStatus status, const char *format, ...) G_GNUC_PRINTF(3, 4);
#define usage_error(error, ...) bench_error(error, EXIT_USAGE, __VA_ARGS__)

// For an input file that no op could take. Returns false.
#define ARRAY_FILE_ERROR g_quark_from_static_string("array-file-error")
bool refuse_file(GError **error, const char *format, ...) G_GNUC_PRINTF(2, 3);

// Finds `name` among `names`, which ends in NULL. The error lists the valid ones.
bool parse_name(const char *what, const char *name, const char *const *names, unsigned *index,
                GError **error);

// Adds a sentence for the user to `notes`, unless it is there already, or `notes` is NULL.
void add_note(GPtrArray *notes, const char *format, ...) G_GNUC_PRINTF(2, 3);
