// What it costs to submit, or to read back, after every step.
#pragma once

#include "reports/sections/document.h"

extern const Section SUBMISSION_SECTION;
