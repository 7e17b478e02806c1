#include "backends/backend_table.h"

#include <stddef.h>

#define ROW(id, name, api, runs_compute, opt_in, light, dark, marker)                              \
    {name, api, runs_compute, opt_in, light, dark, MARKER_##marker},
#define NAME(id, name, ...) name,

const Backend backend_table[] = {BACKEND_TABLE(ROW)};
const char *const backend_names[] = {BACKEND_TABLE(NAME) NULL};
const char *const api_names[] = {"gles", "vulkan", "cpu", NULL};
const char *const device_kind_names[] = {"discrete", "hardware", "integrated",
                                         "software", "cpu",      NULL};
