// Checks cases in several workers side by side, and tries each surprising failure once more.
#pragma once

#include "bench/record/session.h"

// The first lane uses the rig's own workers.
bool lanes_run(Session *session, const GArray *cases, unsigned jobs, GError **error);
