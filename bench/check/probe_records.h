// What `check` records of a device besides its cases.
#pragma once

#include "bench/check/expectations.h"
#include "bench/record/session.h"

// No answer to a probe is wrong, but a driver that dies of one fails as a case would.
bool record_probes(Session *session, const Expectations *expectations, BackendId backend,
                   GError **error);
// Each is a case called claims/FEATURE/BACKEND/textbook/u32/1. One that holds is recorded only
// where the expectations speak of it. None can be skipped, since other cases pass by doing without
// it.
bool record_claims(Session *session, const Expectations *expectations, GError **error);
