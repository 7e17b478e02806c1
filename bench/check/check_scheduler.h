// Checks cases in several workers side by side, and tries each surprising failure once more.
#pragma once

#include "bench/check/expectations.h"
#include "bench/record/session.h"

// The first job uses the session's own workers.
bool run_checks(Session *session, const Expectations *expectations, const GArray *cases,
                unsigned jobs, GError **error);
