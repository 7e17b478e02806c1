// Tries the optional features that a device claims, since drivers have claimed some that they lack.
#pragma once

#include "backends/api.h"
#include "reports/model/record.h"

// A bit for each backend that relies on a feature which can be tried.
enum { ON_CLAIMS = 1 << BACKEND_SCATTER | 1 << BACKEND_VULKAN };

// A ProbeRecord for each feature that could be judged, under its name. The answer is empty if the
// feature works, and otherwise says how a small case is wrong with it, though right without.
GPtrArray *try_claims(Device *device, BackendId backend, Arena *arena);
