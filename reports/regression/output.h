// What the outputs of a comparison and of a history have in common.
#pragma once

#include "reports/model/text.h"
#include "reports/regression/gate_rules.h"
#include "reports/sections/document.h"

NumberText text_change(double ratio);    // +4.2%, or 3.1× from a doubling up
NumberText text_interval(Change change); // -1.0% to +4.2%, or "unknown"
// The rules in a sentence. The caller frees it.
char *gate_words(GateRules rules);

// A row that starts id,phase,verdict,ratio,ratio_lo,ratio_hi. `change` may be NULL, and `more` ends
// with NULL.
void csv_add_change(GString *csv, const char *id, const char *phase, const char *verdict,
                    const Change *change, const char *const *more);

// The top of a page, in the judgement's colour.
void html_headline(GString *html, const Document *headline, Judgement judgement);
