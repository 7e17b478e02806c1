// What a whole comparison comes to. The exit status and the headline both follow from it.
#pragma once

#include "reports/regression/compare/diff.h"
#include "reports/sections/document.h"

// The judgement and the counts behind it, as a heading.
void run_diff_add_headline(Document *document, const RunDiff *diff);
