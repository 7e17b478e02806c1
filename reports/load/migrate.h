// Brings records that earlier releases stored up to date.
#pragma once

#include "reports/model/record.h"

void record_migrate(Record *record, Arena *arena);
