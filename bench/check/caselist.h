// --caselist: the cases that must run.
#pragma once

#include "bench/cases/selection.h"
#include "bench/check/expectations.h"
#include "bench/record/session.h"

// Keeps the listed cases. `missing` gets this shard's listed ids that are not among them.
void caselist_apply(const Expectations *expectations, const Selection *selection, GArray *cases,
                    GPtrArray *missing);
bool caselist_record_missing(const Expectations *expectations, const GPtrArray *missing,
                             Session *session, GError **error);
