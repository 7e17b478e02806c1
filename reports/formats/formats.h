// Documents and results as text, and that text as files.
#pragma once

#include "reports/model/text.h"
#include "reports/sections/document.h"

// Plain text within 100 columns, as far as the words of a command allow.
GString *terminal_render(const Document *document);
// In the dialect of GitHub and GitLab.
GString *markdown_render(const Document *document);

GString *csv_render(const Results *results);
// A row for each pair of backends on each problem and size. NULL for results of `check`.
GString *verdicts_render(const Results *results);
// A test suite for each testbed of `check`. NULL if there is none.
GString *junit_render(const Results *results);
// failures.csv: a baseline under which this `check` would have passed. NULL for other results, and
// for several testbeds.
GString *baseline_render(const Results *results);

// One RFC 4180 field, which no spreadsheet takes for a formula.
void csv_append_field(GString *csv, const char *text);
NumberText csv_number(double value);
// Appends `format` as markup, and its arguments as escaped text. Floating-point conversions follow
// the locale, so give numbers through reports/model/text.h.
void markup_add(GString *markup, const char *format, ...) G_GNUC_PRINTF(2, 3);

// Makes the folder if need be, replaces the file atomically, and frees `text`.
bool write_output(const char *folder, const char *name, GString *text, GError **error);
