// Sets several testbeds next to one another.
#pragma once

#include "reports/model/results.h"
#include "reports/sections/document.h"

// Their devices, their times on the problems that they share, and the cases where they disagree.
void side_by_side(Document *document, const Results *results);
