// How a case is named: in lists, in records and on command lines.
#pragma once

#include "bench/cases/case.h"
#include "reports/model/record.h"

// The caller frees each of these.
char *case_id(const Case *c);
// The id without its size.
char *case_series(const Case *c);
// The options that select this case alone, quoted for a shell.
char *case_options(const Case *c);

CaseKey case_key(const Case *c, Arena *arena);
// All of a case but its files. Fails if this build has no such case.
bool case_from_key(const CaseKey *key, Case *c, GError **error);
