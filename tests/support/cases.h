// Cases as the command line chooses them, and the real devices to run them on.
#pragma once

#include "bench/cases/case_id.h"
#include "bench/cases/parameters.h"
#include "bench/errors.h"
#include "bench/execute/case_run.h"

#include <criterion/criterion.h>

#define MAIN_BACKENDS "--backend fragment,feedback,scatter,vulkan,cpu"
#define EVERY_BACKEND MAIN_BACKENDS ",gles-compute"

// What `run` would take with these options, or NULL.
GArray *try_run_cases(const char *options, GError **error);
GArray *run_cases(const char *options);
GArray *check_cases(const char *options, Level level);
// The ids, a line each. The caller frees them.
char *joined_ids(const GArray *cases);

bool is_built(BackendId backend);
// The API's first device. Having none fails the test.
Device *open_device(ApiId api, DeviceOptions options);
// The same with no options, kept open until the fixture close_devices.
Device *device_for(BackendId backend);
void close_devices(void);

// Takes the run through all that `check` does, and returns its verdict.
Status run_case(CaseRun *run);

// Expects a failure whose message has `phrase`, and clears it.
void expect_error(GError **error, const char *phrase);
