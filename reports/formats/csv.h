#pragma once

#include "reports/model/results.h"

// One RFC 4180 field, which no spreadsheet takes for a formula.
void csv_append_field(GString *csv, const char *text);

GString *csv_render(const Results *results);
