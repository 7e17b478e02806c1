#pragma once

#include "reports/model/results.h"

// A test suite for each testbed of `check`. NULL if there is none.
GString *junit_render(const Results *results);
