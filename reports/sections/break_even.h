// From what size each GPU backend beats the CPU.
#pragma once

#include "reports/sections/document.h"

extern const Section BREAK_EVEN_SECTION;
