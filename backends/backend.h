// The way in for callers: the APIs that this build has. No API includes this.
#pragma once

#include "backends/api.h"

// NULL if the build left it out.
const Api *api_get(ApiId id);
// What to install, or how to build, when the API has no device.
const char *api_remedy(ApiId id);
