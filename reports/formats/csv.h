#pragma once

#include "reports/model/results.h"
#include "reports/model/text.h"

// One RFC 4180 field, which no spreadsheet takes for a formula.
void csv_append_field(GString *csv, const char *text);
NumberText csv_number(double value);

GString *csv_render(const Results *results);
