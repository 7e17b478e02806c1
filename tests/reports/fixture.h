// Made-up records for the tests of the reports.
#pragma once

#include "reports/load/results_reader.h"
#include "reports/sections/document.h"

#include <jansson.h>

// Tries to break out of HTML, SVG, XML, Markdown, a CSV field and a terminal line at once.
#define HOSTILE                                                                                    \
    "=1+1,\"'><img src=x class=injected></title></script><!--]]>&lt;|`*[a](http://b)@c\x1b[2J\n"

// No cases, on one GPU that GLES and Vulkan share.
json_t *fixture_record(const char *command);
// Adds a passing case and returns it. Its samples lie within 1% of `dispatch_ms`.
json_t *fixture_case(json_t *record, const char *id, double dispatch_ms);
json_t *fixture_untimed(json_t *record, const char *id, const char *status);
// Repeats the case's one round, and numbers the batches from 1. Returns the case.
json_t *fixture_repeat(json_t *entry, int rounds);
void fixture_phase(json_t *entry, const char *key, double ms);
// 200 frames, which hold their rate if at most two are missed.
void fixture_frames(json_t *entry, int missed);
void fixture_ceiling(json_t *record, const char *backend, const char *kind, double bytes,
                     double ms);
// Sentinels: that of vulkan ends at twice its first time, and that of fragment is steady.
void fixture_drift(json_t *record);
// Sets a member of `object` from a json_pack format.
void fixture_set(json_t *object, const char *key, const char *format, ...);
json_t *fixture_device(json_t *record, ApiId api);

// Shaped like a default run, with one failure, and with `seeds` times as many cases.
json_t *fixture_sweep(unsigned seeds);
// HOSTILE stands wherever text can.
json_t *fixture_hostile(const char *command);

Results *results_from_json(json_t *record, GError **error);
// These take the records over, and abort if one is refused.
Results *fixture_results(json_t *record);
Results *fixture_merge(json_t *first, json_t *second);

static inline const Testbed *first_testbed(const Results *results)
{
    return results->testbeds->pdata[0];
}

// A new folder that is removed, with the files in it, when the variable goes out of scope.
typedef char TempFolder;
TempFolder *temp_folder_new(void);
void temp_folder_free(TempFolder *folder);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TempFolder, temp_folder_free)

// What report_write puts in the file `name`, or NULL if it writes no such file.
// The name "terminal" gives what is printed.
char *fixture_output(const Results *results, const char *name);

// A table whose one row has a wide-character cell, and then `long_text` over two columns.
Document *table_with_span(const char *long_text);
