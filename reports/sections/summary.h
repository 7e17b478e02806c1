// The sections that the terminal and summary.md show, in order.
#pragma once

#include "reports/sections/document.h"

// A terminal is read from the bottom, and a pull request from the top.
typedef enum { ANSWER_FIRST, ANSWER_LAST } SummaryOrder;

Document *summary_document(const Results *results, SummaryOrder order);
