// Asks a backend's worker for the probes' answers, and records them.
#pragma once

#include "bench/check/expectations.h"
#include "bench/record/session.h"

// No answer to a probe is wrong, but a driver that dies of one fails as a case would.
bool record_probes(Session *session, const Expectations *expectations, BackendId backend,
                   GError **error);
