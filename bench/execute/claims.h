// Tries the optional features that a device claims, since drivers have claimed some that they lack.
#pragma once

#include "backends/api.h"
#include "reports/model/record.h"

// A bit for each backend that relies on a feature which can be tried.
enum { ON_CLAIMS = 1 << BACKEND_SCATTER | 1 << BACKEND_VULKAN };

// A ProbeRecord for each feature with which a small case gives a wrong answer, though it gives the
// right one without. Its name is the feature's, and its answer says what went wrong.
GPtrArray *find_false_claims(Device *device, BackendId backend, Arena *arena);
