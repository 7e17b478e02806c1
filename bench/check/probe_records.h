// What `check` records of a device besides its cases.
#pragma once

#include "bench/check/expectations.h"
#include "bench/record/session.h"

// No answer to a probe is wrong, but a driver that dies of one fails as a case would.
bool record_probes(Session *session, const Expectations *expectations, BackendId backend,
                   GError **error);
// Each is a failed case called claims/FEATURE/BACKEND/textbook/u32/1.
bool record_false_claims(Session *session, const Expectations *expectations, GError **error);
