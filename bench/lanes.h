// Checks cases in several workers side by side, and tries each surprising failure once more.
#pragma once

#include "bench/gate.h"
#include "bench/session.h"

// The first lane uses the rig's own workers. `clean_exits` is cleared if another's exits badly.
bool lanes_run(Session *session, const Gate *gate, const GArray *cases, unsigned jobs,
               bool *clean_exits, GError **error);
