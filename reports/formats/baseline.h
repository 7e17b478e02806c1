#pragma once

#include "reports/model/results.h"

// failures.csv: a baseline under which this `check` would have passed. NULL for other results, and
// for several testbeds.
GString *baseline_render(const Results *results);
